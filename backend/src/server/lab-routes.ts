// SPDX-License-Identifier: BSD-2-Clause
// The routes of the page's labs.
import { createReadStream, existsSync, readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { listLabs, pointsOf, type HalfName } from '../grader/manifest.ts';
import { LARGEST_KIB } from '../grader/submission.ts';
import type { DataFolder } from './data-folder.ts';
import { targetOf } from './gate.ts';
import type { LabState, LabSummary } from './lab-api.ts';
import { LabJobs, resultsOf } from './lab-jobs.ts';
import { bodyOf, HttpError, json, type Answer, type Route } from './routes.ts';
import { Workspace } from './workspace.ts';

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

export function labRoutes(data: DataFolder, stopping: AbortSignal): Route[] {
  const jobs = new LabJobs(stopping);
  const workspaces = (): Workspace[] => listLabs().map((lab) => new Workspace(data, lab));

  async function stateOf(workspace: Workspace, job?: Promise<void>): Promise<Answer> {
    await job;
    if (!workspace.started) await jobs.start(workspace);
    return json({
      ...summaryOf(workspace),
      // The kit's own copy, as the page renders it as HTML.
      handout: readFileSync(join(workspace.lab.folder, 'start/README.md'), 'utf8'),
      folder: workspace.folder,
      files: workspace.files(),
      report: resultsOf(workspace).report,
      busy: jobs.isBusy(workspace),
    } satisfies LabState);
  }

  const ofLab = (
    method: Route['method'],
    rest: string,
    handle: (
      workspace: Workspace,
      part: string,
      request: IncomingMessage,
    ) => Answer | Promise<Answer>,
  ): Route => ({
    method,
    path: RegExp(`^/api/labs/([a-z0-9-]+)${rest}$`),
    handle([id, part = ''], request) {
      const workspace = workspaces().find(({ lab }) => lab.id === id);
      if (workspace === undefined) throw new HttpError(404, 'There is no such lab.');
      return handle(workspace, part, request);
    },
  });

  return [
    { method: 'GET', path: /^\/api\/labs$/, handle: () => json(workspaces().map(summaryOf)) },
    ofLab('GET', '', (workspace) => stateOf(workspace)),
    ofLab('PUT', '/files/([\\w.-]+)', save),
    ofLab('GET', '/history/([\\w.-]+)', (workspace, name) => json(workspace.oldTexts(name))),
    ofLab('GET', '/traces/([\\w-]+\\.jsonl)', traceOf),
    ofLab('POST', '/compile/(attack|defence)', async (workspace, half) =>
      json(await jobs.compile(workspace, half as HalfName)),
    ),
    ofLab('POST', '/run/(attack|defence)', (workspace, half) =>
      stateOf(workspace, jobs.run(workspace, half as HalfName)),
    ),
    ofLab('POST', '/compare', (workspace) => stateOf(workspace, jobs.compare(workspace))),
    ofLab('POST', '/grade', (workspace) => stateOf(workspace, jobs.grade(workspace))),
  ];
}
