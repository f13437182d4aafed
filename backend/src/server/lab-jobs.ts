// SPDX-License-Identifier: BSD-2-Clause
// Compiles, runs and grades one person's labs for the page. A job's report outlives the tab that asked.
import * as fs from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { causeOf } from '../errors.ts';
import type { HalfName } from '../grader/manifest.ts';
import type { Practice, Wish } from '../grader/practice.ts';
import { earnedIn } from '../grader/results.ts';
import type { Pool } from '../jobs/pool.ts';
import type { Tasks } from '../jobs/tasks.ts';
import { writeWhole } from '../text-file.ts';
import type { Diagnostic, Report } from './lab-api.ts';
import { reportOfGrade, reportOfRun } from './reports.ts';
import { HttpError } from './routes.ts';
import type { Workspace } from './workspace.ts';

/** So that nobody fills a pool that others share. */
const JOBS = { atOnce: 2, waiting: 8 };
/** Someone is waiting to type. */
const QUICK = 1;

interface Results {
  best?: number;
  report?: Report;
}

export function resultsOf({ results }: Workspace): Results {
  const path = join(results, 'results.json');
  return fs.existsSync(path) ? (JSON.parse(fs.readFileSync(path, 'utf8')) as Results) : {};
}

/** A message that names no line of this file goes on its first. */
function diagnosticsOf(
  file: string,
  { compiled, compiler }: Pick<Practice, 'compiled' | 'compiler'>,
): Diagnostic[] {
  const placed = [
    ...compiler.matchAll(/^\W*([\w-]+\.c):(\d+):(\d+): (?:fatal )?(error|warning): (.*)$/gm),
  ]
    .filter(([, name]) => name === file)
    .map(([, , line, column, severity, message = '']) => ({
      line: Number(line),
      column: Number(column),
      severity: severity as Diagnostic['severity'],
      message,
    }));
  const explained = compiled || placed.some(({ severity }) => severity === 'error');
  return explained
    ? placed
    : [...placed, { line: 1, column: 1, severity: 'error', message: compiler }];
}

export class LabJobs {
  private readonly busy = new Set<string>();
  private readonly own = pLimit(JOBS.atOnce);

  constructor(
    private readonly pool: Pool,
    private readonly student?: string,
  ) {}

  get isIdle(): boolean {
    return this.own.activeCount === 0;
  }

  isBusy({ lab }: Workspace): boolean {
    return this.busy.has(lab.id);
  }

  start({ lab, folder }: Workspace): Promise<void> {
    return this.inPool('start', [lab.id, folder, this.student], QUICK);
  }

  async compile(workspace: Workspace, half: HalfName): Promise<Diagnostic[]> {
    const practice = await this.practise(workspace, { half, compileOnly: true });
    return diagnosticsOf(workspace.lab.halves[half].file, practice);
  }

  run(workspace: Workspace, half: HalfName): Promise<void> {
    return this.alone(workspace, async (traceNamed) => {
      const [name, path] = traceNamed(half);
      const practice = await this.practise(workspace, { half, trace: path });
      return {
        report: reportOfRun(`Run of the ${workspace.lab.halves[half].label ?? half}`, practice, [
          name,
        ]),
      };
    });
  }

  /** The student's attack, on the Manager without the defence and on the whole one. */
  compare(workspace: Workspace): Promise<void> {
    return this.alone(workspace, async (traceNamed) => {
      const [weakened, mended] = [traceNamed('weakened'), traceNamed('mended')];
      const [practice] = await Promise.all([
        this.practise(workspace, { half: 'attack', trace: weakened[1] }),
        this.practise(workspace, { half: 'attack', trace: mended[1], mended: true }),
      ]);
      return {
        report: reportOfRun('Run of the attack, weakened and mended', practice, [
          weakened[0],
          mended[0],
        ]),
      };
    });
  }

  grade(workspace: Workspace): Promise<void> {
    return this.alone(workspace, async (traceNamed) => {
      const { lab, folder, results } = workspace;
      const grade = await this.inPool('check', [
        lab.id,
        folder,
        { shown: results, hidden: results },
      ]);
      const report = reportOfGrade(grade, Date.now(), (trace) => {
        const [name, path] = traceNamed(trace.replace('.jsonl', ''));
        if (!fs.existsSync(path)) fs.renameSync(join(results, trace), path);
        return name;
      });
      if (this.student !== undefined) report.title += ', and not submitted';
      return { best: Math.max(earnedIn(grade), resultsOf(workspace).best ?? 0), report };
    });
  }

  /** Keeps the job's results, and then only its traces. Their names are new, so no old link shows another run. */
  private async alone(
    workspace: Workspace,
    job: (traceNamed: (name: string) => [name: string, path: string]) => Promise<Results>,
  ): Promise<void> {
    const { lab, results } = workspace;
    if (this.isBusy(workspace)) throw new HttpError(409, 'This lab is being run already.');
    this.busy.add(lab.id);
    try {
      const ending = `-${Date.now()}.jsonl`;
      fs.mkdirSync(results, { recursive: true });
      const outcome = await job((name) => [name + ending, join(results, name + ending)]);
      writeWhole(
        join(results, 'results.json'),
        JSON.stringify({ ...resultsOf(workspace), ...outcome }),
      );
      for (const name of fs.readdirSync(results))
        if (name.endsWith('.jsonl') && !name.endsWith(ending)) fs.rmSync(join(results, name));
    } finally {
      this.busy.delete(lab.id);
    }
  }

  private practise({ lab, folder }: Workspace, wish: Wish): Promise<Practice> {
    return this.inPool('practise', [lab.id, folder, wish], wish.compileOnly ? QUICK : 0);
  }

  private async inPool<Name extends keyof Tasks>(
    name: Name,
    args: Parameters<Tasks[Name]>,
    priority = 0,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    if (this.own.pendingCount >= JOBS.waiting)
      throw new HttpError(429, 'Too many of your jobs are waiting. Try again in a moment.');
    try {
      return await this.own(() => this.pool.run(name, args, priority));
    } catch (error) {
      throw new Error(`The kit failed, through no fault of your work: ${causeOf(error)}`);
    }
  }
}
