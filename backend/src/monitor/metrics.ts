// SPDX-License-Identifier: BSD-2-Clause
// Health and Prometheus' metrics, on a port of their own, which no proxy need pass on.
import { createServer } from 'node:http';
import { collectDefaultMetrics, Gauge, Histogram, register } from 'prom-client';
import { listen } from '../server/listen.ts';
import { healthRoute, respond, routeTo, type Route } from '../server/routes.ts';

const grading = new Histogram({
  name: 'desc_grading_seconds',
  help: 'From handing a submission to the graders until its outcome.',
  labelNames: ['lab', 'outcome'],
  buckets: [2, 5, 10, 30, 60, 180, 600, 1800],
});

export async function timeGrading<Result>(lab: string, work: Promise<Result>): Promise<Result> {
  const stop = grading.startTimer({ lab });
  try {
    const result = await work;
    stop({ outcome: 'scored' });
    return result;
  } catch (error) {
    stop({ outcome: 'fault' });
    throw error;
  }
}

export function gauge(name: string, help: string, read: () => number): void {
  const made: Gauge = new Gauge({ name: `desc_${name}`, help, collect: () => made.set(read()) });
}

/** Returns its port. It keeps no process alive. */
export async function serveMonitor(
  port: number,
  address: string | undefined,
  isWell: () => Promise<boolean>,
): Promise<number> {
  collectDefaultMetrics();
  const routes: Route[] = [
    healthRoute(isWell),
    {
      method: 'GET',
      path: /^\/metrics$/,
      handle: async () => ({ type: 'text/plain; version=0.0.4', body: await register.metrics() }),
    },
  ];
  const server = createServer(
    (request, response) => void respond(response, () => routeTo(routes, request, undefined)),
  );
  return listen(server.unref(), port, address, '--monitor-port');
}
