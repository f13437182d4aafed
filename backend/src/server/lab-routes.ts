// SPDX-License-Identifier: BSD-2-Clause
// The routes of the page's labs.
import { createReadStream, existsSync, readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { pointsOf, type HalfName, type Lab } from '../grader/manifest.ts';
import { LARGEST_KIB } from '../grader/submission.ts';
import type { DataFolder } from './data-folder.ts';
import type { LabState, LabSummary } from './lab-api.ts';
import { resultsOf, type LabJobs } from './lab-jobs.ts';
import { bodyOf, HttpError, json, targetOf, type Answer, type Route } from './routes.ts';
import { Workspace } from './workspace.ts';

/** Whoever works on labs in the page. */
export interface Learner {
  data: DataFolder;
  jobs: LabJobs;
  labs(): Lab[];
  /** What a class says in the place of the workspace. */
  ofClass?(lab: Lab): Partial<LabState>;
}

export function workspaceOf(learner: Learner, id: string | undefined): Workspace {
  const lab = learner.labs().find((each) => each.id === id);
  if (lab === undefined) throw new HttpError(404, 'There is no such lab.');
  return new Workspace(learner.data, lab);
}

function summaryOf(workspace: Workspace): LabSummary {
  const { lab, started } = workspace;
  return {
    id: lab.id,
    title: lab.title,
    points: pointsOf(lab),
    started,
    best: resultsOf(workspace).best,
  };
}

function traceOf({ results }: Workspace, name: string): Answer {
  if (!existsSync(join(results, name)))
    throw new HttpError(404, 'That trace is gone: a lab keeps those of its last run alone.');
  return { type: 'application/jsonl', body: createReadStream(join(results, name)) };
}

async function save(workspace: Workspace, name: string, request: IncomingMessage): Promise<Answer> {
  const text = (await bodyOf(request, LARGEST_KIB * 1024)).toString();
  const { query } = targetOf(request);
  return json(workspace.save(name, text, query.get('base') ?? '', query.has('keep')));
}

async function stateOf(
  learner: Learner,
  workspace: Workspace,
  job?: Promise<void>,
): Promise<Answer> {
  await job;
  if (!workspace.started) await learner.jobs.start(workspace);
  return json({
    ...summaryOf(workspace),
    // The kit's own copy, as the page renders it as HTML.
    handout: readFileSync(join(workspace.lab.folder, 'start/README.md'), 'utf8'),
    folder: workspace.folder,
    files: workspace.files(),
    report: resultsOf(workspace).report,
    mayCompare: workspace.lab.compare,
    busy: learner.jobs.isBusy(workspace),
    ...learner.ofClass?.(workspace.lab),
  } satisfies LabState);
}

function listOf(learner: Learner): LabSummary[] {
  return learner
    .labs()
    .map((lab) => ({ ...summaryOf(new Workspace(learner.data, lab)), ...learner.ofClass?.(lab) }));
}

interface Asked {
  learner: Learner;
  workspace: Workspace;
  part: string;
  request: IncomingMessage;
}

const ofLab = (
  method: Route['method'],
  rest: string,
  handle: (asked: Asked) => Answer | Promise<Answer>,
): Route<Learner> => ({
  method,
  path: RegExp(`^/api/labs/([a-z0-9-]+)${rest}$`),
  handle: ([id, part = ''], request, learner) =>
    handle({ learner, workspace: workspaceOf(learner, id), part, request }),
});

export const LAB_ROUTES: Route<Learner>[] = [
  { method: 'GET', path: /^\/api\/labs$/, handle: (_, __, learner) => json(listOf(learner)) },
  ofLab('GET', '', ({ learner, workspace }) => stateOf(learner, workspace)),
  ofLab('PUT', '/files/([\\w.-]+)', ({ workspace, part, request }) =>
    save(workspace, part, request),
  ),
  ofLab('GET', '/history/([\\w.-]+)', ({ workspace, part }) => json(workspace.oldTexts(part))),
  ofLab('GET', '/traces/([\\w-]+\\.jsonl)', ({ workspace, part }) => traceOf(workspace, part)),
  ofLab('POST', '/compile/(attack|defence)', async ({ learner, workspace, part }) =>
    json(await learner.jobs.compile(workspace, part as HalfName)),
  ),
  ofLab('POST', '/run/(attack|defence)', ({ learner, workspace, part }) =>
    stateOf(learner, workspace, learner.jobs.run(workspace, part as HalfName)),
  ),
  ofLab('POST', '/(compare|grade)', ({ learner, workspace, part }) =>
    stateOf(learner, workspace, learner.jobs[part as 'compare' | 'grade'](workspace)),
  ),
];
