// SPDX-License-Identifier: BSD-2-Clause
// Compiles, runs and grades for the page. Each job is the command that a student could type, in a
// process of its own, so the terminal never waits for one. Its report outlives the tab that asked.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { HalfName } from '../grader/manifest.ts';
import type { Practice } from '../grader/practice.ts';
import type { asGradescope } from '../grader/results.ts';
import { home } from '../kit.ts';
import { writeWhole } from '../text-file.ts';
import type { Diagnostic, Report } from './lab-api.ts';
import { HttpError } from './routes.ts';
import type { Workspace } from './workspace.ts';

const KIT_FAILED = 125;

interface Results {
  best?: number;
  report?: Report;
}

export function resultsOf({ results }: Workspace): Results {
  const path = join(results, 'results.json');
  return fs.existsSync(path) ? (JSON.parse(fs.readFileSync(path, 'utf8')) as Results) : {};
}

/** A message that names no line of this file goes on its first. */
export function diagnosticsOf(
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
  private compiling: Promise<unknown> = Promise.resolve();

  constructor(private readonly stopping: AbortSignal) {}

  isBusy({ lab }: Workspace): boolean {
    return this.busy.has(lab.id);
  }

  async start({ lab, folder }: Workspace): Promise<void> {
    await this.desc('lab', 'start', lab.id, folder);
  }

  /** One at a time, however fast the student types. */
  compile(workspace: Workspace, half: HalfName): Promise<Diagnostic[]> {
    const job = this.compiling.then(() => this.practise(workspace, half, '--compile-only'));
    this.compiling = job.catch(() => undefined);
    return job.then((practice) => diagnosticsOf(workspace.lab.halves[half].file, practice));
  }

  run(workspace: Workspace, half: HalfName): Promise<void> {
    return this.alone(workspace, async (traceNamed) => {
      const [name, path] = traceNamed(half);
      return {
        report: reportOf(
          `Run of the ${half}`,
          await this.practise(workspace, half, '--trace', path),
          [name],
        ),
      };
    });
  }

  /** The student's attack, on the Manager without the defence and on the whole one. */
  compare(workspace: Workspace): Promise<void> {
    return this.alone(workspace, async (traceNamed) => {
      const [weakened, mended] = [traceNamed('weakened'), traceNamed('mended')];
      const [practice] = await Promise.all([
        this.practise(workspace, 'attack', '--trace', weakened[1]),
        this.practise(workspace, 'attack', '--trace', mended[1], '--mended'),
      ]);
      return {
        report: reportOf('Run of the attack, weakened and mended', practice, [
          weakened[0],
          mended[0],
        ]),
      };
    });
  }

  grade(workspace: Workspace): Promise<void> {
    return this.alone(workspace, async (traceNamed) => {
      const printed = await this.desc('grade', workspace.lab.id, workspace.folder, '--json');
      const {
        score,
        tests,
        extra_data: about,
      } = JSON.parse(printed) as ReturnType<typeof asGradescope>;
      const checks = tests.map(
        ({ name, status, max_score: points, output, extra_data: { trace } }) => {
          const kept = trace === undefined ? undefined : traceNamed(trace.replace('.jsonl', ''));
          if (kept && !fs.existsSync(kept[1]))
            fs.copyFileSync(join(about.traces ?? '', trace ?? ''), kept[1]);
          return {
            name,
            passed: status === 'passed',
            points,
            feedback: output.replace(/\nTrace: .*$/, ''),
            trace: kept?.[0],
          };
        },
      );
      const title = `Score: ${score} of ${checks.reduce((sum, { points }) => sum + points, 0)}`;
      return {
        best: Math.max(score, resultsOf(workspace).best ?? 0),
        report: { title, time: Date.now(), log: '', checks, traces: [] },
      };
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

  private async practise(
    { lab, folder }: Workspace,
    half: HalfName,
    ...options: string[]
  ): Promise<Practice> {
    return JSON.parse(
      await this.desc('lab', 'run', lab.id, folder, '--half', half, '--json', ...options),
    ) as Practice;
  }

  private async desc(...args: string[]): Promise<string> {
    const child = spawn(home('desc'), args, {
      stdio: ['ignore', 'pipe', 'pipe'],
      signal: this.stopping,
    });
    const [printed, complaints] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (child.exitCode === 0 || (printed !== '' && child.exitCode !== KIT_FAILED)) return printed;
    throw new Error(
      `The kit failed, through no fault of your work. ${complaints.trim().split('\n').slice(-12).join('\n')}`,
    );
  }
}

function reportOf(
  title: string,
  { compiled, compiler, output, console: log, checks, others = [] }: Practice,
  traces: string[],
): Report {
  return {
    title: compiled
      ? title + (others.length > 0 ? `; Grade runs ${others.length} more checks` : '')
      : 'It did not compile',
    time: Date.now(),
    log: [compiler, output, log].filter(Boolean).join('\n'),
    checks: checks.map(({ title: name, passed, points, feedback }) => ({
      name,
      passed,
      points,
      feedback,
      trace: traces[0],
    })),
    traces: compiled ? traces : [],
  };
}
