// SPDX-License-Identifier: BSD-2-Clause
/* Unwinding across libraries, threads and signal frames, and dlopen. */
#include "check.h"

#include <csignal>
#include <dlfcn.h>
#include <execinfo.h>
#include <future>
#include <stdexcept>
#include <thread>
#include <vector>

static int destroyed;

struct counted {
	~counted()
	{
		destroyed++;
	}
};

static void throw_from_library()
{
	try {
		counted one;
		destroyed += std::vector<int>().at(1);
	} catch (const std::out_of_range &) {
		destroyed += 10;
	}
	check(destroyed == 11);
}

static void throw_across_threads()
{
	auto failing =
		std::async(std::launch::async, [] { throw std::runtime_error("passed on"); });

	try {
		failing.get();
		check(false);
	} catch (const std::runtime_error &error) {
		puts(error.what());
	}
}

/* Cancelling unwinds through the signal frame that the Manager built. */
static void cancel_runs_destructors()
{
	std::thread sleeper([] {
		counted one;
		pause();
	});

	destroyed = 0;
	usleep(50000);
	pthread_cancel(sleeper.native_handle());
	sleeper.join();
	check(destroyed == 1);
}

static int frames_in_handler;

static void backtrace_from_handler()
{
	void *frames[32];
	int outside = backtrace(frames, 32);

	signal(SIGUSR1, [](int) {
		void *frames[32];
		frames_in_handler = backtrace(frames, 32);
	});
	raise(SIGUSR1);
	check(frames_in_handler > outside);
}

static void open_and_close_a_library()
{
	for (int round = 0; round < 50; round++) {
		void *plugin = dlopen("/test/plugin.so", RTLD_LAZY);
		auto answer = (int (*)())dlsym(plugin, "answer");

		check(answer() == 555 && answer() == 556);
		std::thread([=] { check(answer() == 555); }).join();
		check(!dlclose(plugin));
	}
}

int main()
{
	run(throw_from_library);
	run(throw_across_threads);
	run(cancel_runs_destructors);
	run(backtrace_from_handler);
	run(open_and_close_a_library);
}
