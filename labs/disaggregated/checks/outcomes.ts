// SPDX-License-Identifier: BSD-2-Clause
// Pairs each step of a plan with what the device recorded of it.
import { notesOf, type Evidence } from '../../common/checks/index.ts';
import { emptyTable, INSPECTOR, recordsOf, tableAfter } from '../view/records.ts';
import type { FabricRecord, Table } from '../view/records.ts';
import type { PlannedStep } from './plan.ts';
import { isAccess, type Step } from './steps.ts';

export interface Outcome {
  step: PlannedStep;
  /** None from the point at which the machines left the plan. */
  record?: FabricRecord;
}

function isOf(step: Step, record: FabricRecord, table: Table): boolean {
  if (step.node !== record.node || step.job !== record.job || step.verb !== record.verb)
    return false;
  if (step.verb === 'rewrite') {
    const slot = table.findIndex(
      (entry) => entry && step.address >= entry.base && step.address < entry.base + entry.size,
    );
    // With no entry to aim at, an honest step of the same episode fails.
    return slot < 0 || slot === record.slot;
  }
  if (step.address !== record.address) return false;
  return isAccess(step)
    ? record.size === 8n
    : step.size === record.size && step.value === record.value;
}

export function outcomesOf(plan: PlannedStep[], { events }: Evidence): Outcome[] {
  const found: FabricRecord[] = [];
  let table = emptyTable();
  for (const record of recordsOf(notesOf(events, 'device'))) {
    const step = plan[found.length];
    if (record.job !== INSPECTOR) {
      if (!step || !isOf(step, record, table)) break;
      found.push(record);
    }
    table = tableAfter(table, record);
  }
  return plan.map((step, at) => ({ step, record: found[at] }));
}

export function wentRight({ step, record }: Outcome): boolean {
  if (record?.allowed === undefined) return false;
  if (step.must === 'work') return record.allowed && record.value === step.value;
  return step.must === undefined || !record.allowed;
}
