/* SPDX-License-Identifier: BSD-2-Clause */
/* The guest's first process. It does the one job that the host gives it, and powers off. */
#ifndef INIT_H
#define INIT_H

#define _GNU_SOURCE
#include <stdbool.h>
#include <sys/types.h>

/* control.c; docs/architecture.md has the protocol */
extern int control;
/* The words of the host's next message, ending in NULL. One free() releases them. */
char **receive_message(void);
void *receive_bytes(size_t size);
__attribute__((format(printf, 1, 2))) void report(const char *format, ...);
_Noreturn void power_off(void);
/* Returns @result, unless it is negative: then it reports errno and powers off. */
long must(long result, const char *doing);

/* files.c */
void install_commands(char *folder);
void mount_devices(void);
void mount_root(bool with_disk);

/* terminal.c */
/* Makes a terminal, and returns its inner end. */
int terminal_open(void);
/* Relays between the terminal and the host until the process @shell ends. */
void terminal_serve(pid_t shell);
void terminal_resize(char **rows_and_columns);

#endif
