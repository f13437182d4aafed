// SPDX-License-Identifier: BSD-2-Clause
// A class's SQLite database. When a write returns, it is on the disk.
import { existsSync, writeFileSync } from 'node:fs';
import Sqlite from 'libsql';
import { causeOf, KitError } from '../../errors.ts';
import { MIGRATIONS } from './migrations.ts';

type Value = string | number | Buffer | null;

/** For another command's write. */
const PATIENCE_MS = 5000;

const SETTINGS = `
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  PRAGMA foreign_keys = ON;
  PRAGMA secure_delete = ON`;

export class Database {
  private readonly sqlite: Sqlite.Database;
  private readonly prepared = new Map<string, Sqlite.Statement>();
  private depth = 0;

  constructor(path: string, migrations = MIGRATIONS) {
    try {
      // SQLite gives its other files the same mode.
      if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
      this.sqlite = new Sqlite(path, { timeout: PATIENCE_MS });
      this.sqlite.exec(SETTINGS);
      this.migrate(migrations);
    } catch (error) {
      throw new KitError(`${path}: ${causeOf(error)}.`);
    }
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.statement(sql).all(values) as Row[];
  }

  /** The first column of the first row. */
  value<Found = number>(sql: string, ...values: Value[]): Found | undefined {
    return Object.values(this.all<Record<string, Found>>(sql, ...values)[0] ?? {})[0];
  }

  run(sql: string, ...values: Value[]): { changes: number; inserted: number } {
    const { changes, lastInsertRowid } = this.statement(sql).run(values);
    return { changes, inserted: Number(lastInsertRowid) };
  }

  /** All of `work` or none of it. With `keep` false it is none, as for a preview. */
  atomically<Result>(work: () => Result, keep = true): Result {
    if (this.depth > 0) return work();
    this.sqlite.exec('BEGIN IMMEDIATE');
    this.depth++;
    try {
      const result = work();
      if (keep) this.sqlite.exec('COMMIT');
      return result;
    } finally {
      this.depth--;
      // A full disk has rolled it back already.
      if (this.sqlite.inTransaction) this.sqlite.exec('ROLLBACK');
    }
  }

  /** Empties the write-ahead log, which may still hold what was deleted. */
  flush(): void {
    this.value('PRAGMA wal_checkpoint(TRUNCATE)');
  }

  /** It changes whenever another process has written. */
  get outsideVersion(): number | undefined {
    return this.value('PRAGMA data_version');
  }

  private statement(sql: string): Sqlite.Statement {
    const statement = this.prepared.get(sql) ?? this.sqlite.prepare(sql);
    this.prepared.set(sql, statement);
    return statement;
  }

  private migrate(migrations: string[]): void {
    const format = (): number => this.value('PRAGMA user_version') ?? 0;
    if (format() > migrations.length)
      throw new Error(`a newer kit wrote it, in format ${format()}. Use that kit`);
    if (format() === migrations.length) return;
    this.atomically(() => {
      for (const migration of migrations.slice(format())) this.sqlite.exec(migration);
      this.sqlite.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }
}
