// SPDX-License-Identifier: BSD-2-Clause
/*
 * Signals (G10). A handler's frame holds every register, so the Manager builds it and reads it
 * back, and only for handlers that it saw the program register.
 */
#include "signal.h"
#include "enclave-memory.h"
#include "syscall.h"
#include "trace.h"

#include <asm/unistd.h>
#include <linux/errno.h>
#include <linux/signal.h>

#include <asm/sigcontext.h>
#include <asm/ucontext.h>

/* As Linux lays it out. */
struct frame {
	siginfo_t info;
	struct ucontext context;
};

_Static_assert(sizeof(siginfo_t) == sizeof(((struct desc_signal *)0)->info), "");
_Static_assert(sizeof(stack_t) == sizeof(struct signal_stack), "");

static bool is_function(ulong handler)
{
	return handler > (ulong)SIG_IGN;
}

/* Unwinders know a signal frame by these very instructions, which Linux keeps in its vDSO. */
bool signal_install_trampoline(struct enclave *enclave, ulong va)
{
	static const u32 code[] = {
		0x00000893 | __NR_rt_sigreturn << 20, /* li a7, __NR_rt_sigreturn */
		0x00000073, /* ecall */
	};
	struct region *region = regions_find(&enclave->regions, va);

	if (va % PAGE || !region || region->pa == UNBACKED ||
	    region->perms != (MAY_READ | MAY_EXECUTE))
		return false;
	copy_bytes((void *)region_pa(region, va), code, sizeof(code));
	enclave->signal_trampoline = va;
	return true;
}

enum outcome signal_register(struct thread *thread)
{
	ulong number = argument(thread, 0), new = argument(thread, 1), old = argument(thread, 2);
	struct signal_action action, *registered;

	if (number - 1 >= SIGNALS || argument(thread, 3) != sizeof(sigset_t) ||
	    (new && (number == SIGKILL || number == SIGSTOP)))
		return answer(thread, -EINVAL);
	registered = &thread->enclave->actions[number - 1];
	action = *registered;
	if (new && !read_enclave(thread->enclave, new, &action, sizeof(action)))
		return answer(thread, -EFAULT);

	if (old && prepare_to_write(thread, old, sizeof(struct sigaction)) != FORWARD)
		return thread->call.decided ? ANSWERED : NEEDS_PAGE;

	thread->call.note = registered->handler;
	*registered = action;
	decide(thread, 0);
	return FORWARD;
}

/* A program will call or register the old handler again, so it must not be Linux's choice. */
void signal_report_old_handler(struct thread *thread)
{
	/* defence G10-old-handler { */
	ulong old = argument(thread, 2), reported;

	if (read_enclave(thread->enclave, old, &reported, sizeof(reported)) &&
	    (is_function(reported) || is_function(thread->call.note)))
		write_enclave(thread->enclave, old, &thread->call.note, sizeof(reported));
	/* } */
}

static bool is_on_signal_stack(const struct thread *thread)
{
	return thread->registers.x[SP] - thread->signal_stack.base - 1 < thread->signal_stack.size;
}

static struct signal_stack signal_stack_now(const struct thread *thread)
{
	struct signal_stack stack = thread->signal_stack;

	stack.flags = !stack.size ? SS_DISABLE : is_on_signal_stack(thread) ? SS_ONSTACK : 0;
	return stack;
}

/* Linux builds no frames, so it need not know of this stack at all. */
enum outcome signal_set_stack(struct thread *thread)
{
	struct signal_stack old = signal_stack_now(thread), new;
	ulong new_va = argument(thread, 0), old_va = argument(thread, 1);
	enum outcome outcome = old_va ? prepare_to_write(thread, old_va, sizeof(old)) : FORWARD;

	if (outcome != FORWARD)
		return outcome;
	if (new_va) {
		if (!read_enclave(thread->enclave, new_va, &new, sizeof(new)))
			return answer(thread, -EFAULT);
		if (is_on_signal_stack(thread))
			return answer(thread, -EPERM);
		if ((u32) new.flags > SS_DISABLE)
			return answer(thread, -EINVAL);
		if ((u32) new.flags == SS_DISABLE)
			new = (struct signal_stack){ 0 };
		else if (new.size < MINSIGSTKSZ)
			return answer(thread, -ENOMEM);
		thread->signal_stack = new;
	}
	write_enclave(thread->enclave, old_va, &old, sizeof(old));
	return answer(thread, 0);
}

static void fill_frame(struct frame *frame, const struct thread *thread,
		       const struct desc_signal *signal)
{
	struct sigcontext *saved = &frame->context.uc_mcontext;
	struct signal_stack stack = signal_stack_now(thread);

	copy_bytes(&frame->info, signal->info, sizeof(frame->info));
	/* Linux knows a fault's page alone, and a dummy pc. Handlers expect the truth. */
	if (frame->info.si_code > 0 && frame->info.si_code != SI_KERNEL) {
		int number = frame->info.si_signo;

		if (number == SIGSEGV || number == SIGBUS)
			frame->info.si_addr = (void *)thread->fault_address;
		else if (number == SIGILL || number == SIGTRAP)
			frame->info.si_addr = (void *)thread->registers.pc;
	}
	copy_bytes(&frame->context.uc_stack, &stack, sizeof(stack));
	frame->context.uc_sigmask.sig[0] = signal->old_mask;
	copy_bytes(&saved->sc_regs, thread->registers.x, sizeof(saved->sc_regs));
	saved->sc_regs.pc = thread->registers.pc;
	copy_bytes(saved->sc_fpregs.d.f, thread->registers.f, sizeof(thread->registers.f));
	saved->sc_fpregs.d.fcsr = thread->registers.fcsr;
}

long signal_deliver(struct thread *thread, const struct desc_signal *signal, ulong *page)
{
	struct enclave *enclave = thread->enclave;
	ulong number = (u32)signal->info[0], top = thread->registers.x[SP], va;
	struct signal_action *action;
	struct frame frame;

	if (number - 1 >= SIGNALS)
		return DESC_INVALID;
	action = &enclave->actions[number - 1];
	/* defence G10-registered-handler { */
	if (!is_function(action->handler))
		return DESC_INVALID;
	/* } */

	if (action->flags & SA_ONSTACK && !signal_stack_now(thread).flags)
		top = thread->signal_stack.base + thread->signal_stack.size;
	va = (top - sizeof(frame)) & ~15UL;
	if (regions_reach(&enclave->regions, va, sizeof(frame), MAY_WRITE) != sizeof(frame) ||
	    (is_on_signal_stack(thread) && va < thread->signal_stack.base))
		return DESC_NO_ROOM;
	*page = first_unbacked_page(enclave, va, sizeof(frame));
	if (*page)
		return DESC_NEEDS_PAGE;

	sbi_memset(&frame, 0, sizeof(frame));
	fill_frame(&frame, thread, signal);
	write_enclave(enclave, va, &frame, sizeof(frame));
	thread->registers.pc = action->handler;
	thread->registers.x[RA] = enclave->signal_trampoline;
	thread->registers.x[SP] = va;
	thread->registers.x[A0] = number;
	thread->registers.x[A1] = va + offsetof(struct frame, info);
	thread->registers.x[A2] = va + offsetof(struct frame, context);
	trace_signal(thread, number);
	if (action->flags & SA_RESETHAND)
		action->handler = (ulong)SIG_DFL;
	return 0;
}

/* Linux is shown the old mask as the call's one argument, and nothing else of the frame. */
enum outcome signal_return(struct thread *thread)
{
	struct registers *registers = &thread->registers;
	struct ucontext context;
	struct sigcontext *saved = &context.uc_mcontext;

	if (!read_enclave(thread->enclave, registers->x[SP] + offsetof(struct frame, context),
			  &context, sizeof(context)))
		return answer(thread, -EFAULT);

	copy_bytes(registers->x, &saved->sc_regs, sizeof(registers->x));
	copy_bytes(registers->f, saved->sc_fpregs.d.f, sizeof(registers->f));
	registers->fcsr = saved->sc_fpregs.d.fcsr;
	/* Ending the call steps over an ecall and sets a0, which puts both back as they were. */
	registers->pc = saved->sc_regs.pc - ECALL_SIZE;
	decide(thread, registers->x[A0]);
	registers->x[A0] = context.uc_sigmask.sig[0];
	return FORWARD;
}
