// SPDX-License-Identifier: BSD-2-Clause
/* Starts a program, and explains the failures that an errno alone would not. */
#define _GNU_SOURCE
#include "launch.h"

#include <desc/ioctl.h>
#include <desc/manifest.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CANNOT_RUN = 126, NOT_FOUND = 127 };

static _Noreturn __attribute__((format(printf, 3, 4))) void fail(int status, const char *program,
								 const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	fprintf(stderr, "desc: %s: ", program);
	vfprintf(stderr, format, arguments);
	fputc('\n', stderr);
	exit(status);
}

static const char *find_in_path(const char *name)
{
	char *folders = strdup(getenv("PATH") ?: "/usr/bin:/bin"), *folder, *path;

	if (strchr(name, '/'))
		return name;
	while (*name && (folder = strsep(&folders, ":")))
		if (asprintf(&path, "%s/%s", *folder ? folder : ".", name) > 0 &&
		    !access(path, X_OK))
			return path;
	return name[0] ? NULL : name;
}

static const char *machine_name(const Elf64_Ehdr *header)
{
	switch (header->e_machine) {
	case EM_X86_64:
		return "x86-64";
	case EM_386:
		return "32-bit x86";
	case EM_AARCH64:
		return "64-bit Arm";
	case EM_RISCV:
		return header->e_ident[EI_CLASS] == ELFCLASS64 ? NULL : "32-bit RISC-V";
	default:
		return "another processor";
	}
}

/* The loader that an ELF program asks for, or the interpreter that a script does. */
static const char *interpreter_of(int fd, const Elf64_Ehdr *header)
{
	static char text[PATH_MAX];
	Elf64_Phdr segment;

	if (!memcmp(header, "#!", 2) && pread(fd, text, sizeof(text) - 1, 2) > 0)
		return strtok(text, " \t\n");
	for (int i = 0; i < header->e_phnum; i++)
		if (pread(fd, &segment, sizeof(segment), header->e_phoff + i * sizeof(segment)) >
			    0 &&
		    segment.p_type == PT_INTERP &&
		    pread(fd, text, sizeof(text) - 1, segment.p_offset) > 0)
			return text;
	return NULL;
}

static _Noreturn void explain(const char *name, const char *path, int error)
{
	int fd = path ? open(path, O_RDONLY | O_NONBLOCK) : -1;
	Elf64_Ehdr header = { 0 };
	const char *interpreter;

	if (fd < 0 && (error == ENOENT || error == ENOTDIR))
		fail(NOT_FOUND, name,
		     "no such program in the guest. --root DIR lays a folder of yours over the guest's /.");
	if (read(fd, &header, sizeof(header)) < 0 && errno == EISDIR)
		fail(CANNOT_RUN, name, "this is a folder, not a program.");
	if (!memcmp(header.e_ident, ELFMAG, SELFMAG) && machine_name(&header))
		fail(CANNOT_RUN, name,
		     "this program is for %s, and the guest is riscv64. Build it with riscv64-linux-gnu-gcc.",
		     machine_name(&header));
	if (error == ENOENT && (interpreter = interpreter_of(fd, &header))) {
		if (strchr(interpreter, '\r'))
			fail(CANNOT_RUN, name,
			     "this script has Windows line endings. Save it with LF.");
		fail(NOT_FOUND, name, "it needs %s, which the guest lacks. Add that to --root%s.",
		     interpreter, header.e_ident[0] == '#' ? "" : ", or link with -static");
	}
	if (error == EACCES)
		fail(CANNOT_RUN, name, "permission denied. Is it executable (chmod +x)?");
	if (error == ENOEXEC)
		fail(CANNOT_RUN, name, "this is neither a riscv64 program nor a script with #!.");
	if (error == ENODEV)
		fail(CANNOT_RUN, name,
		     "this machine has no enclave pool. Its boot messages say why.");
	fail(CANNOT_RUN, name, "%s.", strerror(error));
}

static void take_environment(struct manifest_bytes file, const char *program)
{
	const struct desc_manifest *manifest = file.bytes;
	const char *string, *end = file.bytes + file.size;

	if (file.size < sizeof(*manifest) || desc_manifest_size(manifest) != file.size || end[-1])
		fail(CANNOT_RUN, program,
		     "its manifest is damaged, or is not from ./desc manifest.");
	clearenv();
	string = desc_manifest_strings(manifest);
	for (unsigned long index = 0; string < end; index++, string += strlen(string) + 1)
		if (index >= manifest->argument_count)
			putenv((char *)string);
}

void launch(char *const argv[], bool as_enclave, struct manifest_bytes manifest)
{
	struct desc_exec request;

	if (manifest.bytes)
		take_environment(manifest, argv[0]);
	request = (struct desc_exec){ find_in_path(argv[0]), argv, environ, manifest.bytes,
				      manifest.size };
	if (!request.path)
		explain(argv[0], NULL, ENOENT);
	if (as_enclave) {
		int device = open(DESC_DEVICE, O_RDONLY | O_CLOEXEC);

		if (device < 0)
			fail(CANNOT_RUN, DESC_DEVICE, "%s. Is the DESC driver in this kernel?",
			     strerror(errno));
		ioctl(device, DESC_IOCTL_EXEC, &request);
	} else {
		execv(request.path, argv);
	}
	explain(argv[0], request.path, errno);
}
