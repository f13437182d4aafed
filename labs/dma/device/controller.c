// SPDX-License-Identifier: BSD-2-Clause
/* The controller's hardware, as start/hardware.h describes it. Part 1's rack has none. */
#include "device.h"
#include "probe.h"

struct rack rack;
const struct lab_board *board;

void lab_device_start(const struct lab_board *given)
{
	board = given;
}

static void serve_examiner(enum probe probe, uint64_t values[NOTE_VALUES])
{
	if (probe == PROBE_POWER_ON) {
		rack = (struct rack){ 0 };
		record("dma.on", 0);
	} else {
		access_port(values[0], sizeof(values[1]), &values[1], probe == PROBE_STORE);
	}
}

static void serve_firmware(uint64_t command, unsigned int node, uint64_t *given)
{
	switch (command) {
	case FILTER_ON:
		rack.filtering = true;
		record("dma.gate", 0);
		break;
	case SET_ROUTE:
		if (given[0] >= ROUTES)
			break;
		rack.routes[node][given[0]] = (struct route){ given[1], given[2] };
		record("dma.path", node, given[0], given[1], given[2]);
		break;
	case SET_OWNER:
		rack.owners[node] = given[0];
		record("dma.own", node, given[0]);
		break;
	case RESET_NODE:
		rack.ports[node] = (struct port){ 0 };
		memset(rack.programs[node], 0, sizeof(rack.programs[node]));
		record("dma.wipe", node);
		break;
	case LOAD_STEP:
		if (given[0] < STEPS)
			memcpy(&rack.programs[node][given[0]], &given[1], sizeof(struct step));
		break;
	case RUN_NODE:
		for (int i = 0; i < STEPS; i++)
			perform(node, rack.programs[node][i], false);
		break;
	case WRITE_BUFFER:
		memcpy(&rack.buffers[node], given, BUFFER_SIZE);
		break;
	case READ_BUFFER:
		memcpy(given, &rack.buffers[node], BUFFER_SIZE);
		break;
	}
}

void lab_device_serve(struct lab_caller caller, uint64_t request, uint64_t values[NOTE_VALUES])
{
	if (strcmp(board->settings, "controller") || !caller.enclave)
		return;
	if (caller.enclave == EXAMINER) {
		serve_examiner(request, values);
	} else {
		rack.firmware = rack.firmware ?: caller.enclave;
		if (caller.enclave == rack.firmware && values[0] < NODES)
			serve_firmware(request, values[0], &values[1]);
	}
	record_changes();
}
