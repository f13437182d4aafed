// SPDX-License-Identifier: BSD-2-Clause
// Looking after a class that `up --course` hosts. Each part is loaded only when it runs.
import { Command } from 'commander';
import { KitError } from '../errors.ts';
import type { Person } from '../hosting/store/people.ts';
import type { Store } from '../hosting/store/store.ts';
import { exitOnInterruption } from '../scratch.ts';
import { privateOption } from './grade.ts';
import { wholeNumber } from './options.ts';

interface Options {
  data?: string;
  out: string;
}

const command = (name: string, description: string): Command =>
  new Command(name)
    .description(description)
    .option('--data <dir>', 'as given to up (default: $XDG_DATA_HOME/desc/class)')
    .showHelpAfterError('Add --help for more.');

const open = async ({ data }: Options): Promise<Store> =>
  (await import('../hosting/store/store.ts')).Store.existing(data);
const archives = () => import('../hosting/archive.ts');
const personalData = () => import('../hosting/personal-data.ts');

function personIn({ people }: Store, id: string): Person {
  const person = people.byId(id);
  if (person === undefined) throw new KitError(`nobody in this class has the id '${id}'.`);
  return person;
}

const links = command('links', "print the students' personal links, as CSV")
  .argument('[id...]', 'only these, who may be staff')
  .action(async (ids: string[], options: Options) => {
    const store = await open(options);
    const { linksOf } = await import('../hosting/links.ts');
    process.stdout.write(
      linksOf(store, ids.length > 0 ? ids.map((id) => personIn(store, id)) : undefined),
    );
  });

const revoke = command('revoke', "end someone's link, and print their new one")
  .argument('<id>')
  .action(async (id: string, options: Options) => {
    const store = await open(options);
    console.log(
      store.linkOf(store.people.renewLink((await archives()).COMMAND_LINE, personIn(store, id))),
    );
  });

const repeat = command('repeat', 'grade a submission again with its own secrets, and store nothing')
  .argument('<number>', 'as the page shows it', wholeNumber(1, Number.MAX_SAFE_INTEGER))
  .addOption(privateOption())
  .action(async (number: number, options: Options & { private?: string }) =>
    console.log(
      await (
        await import('../hosting/repeat.ts')
      ).repeat(await open(options), number, options.private),
    ),
  );

const backup = command(
  'backup',
  'write the database and the workspaces to one file, even while the server runs',
)
  .requiredOption('--out <file>', 'a new .tar.gz; it holds the key and all links')
  .action(async (options: Options) => (await archives()).backUp(await open(options), options.out));

const restore = command('restore', 'make a new data folder from a backup')
  .argument('<file>')
  .action(async (file: string, { data }: Options) => (await archives()).restore(file, data));

const newTerm = command('new-term', 'back the class up, and then empty it and draw a new key')
  .requiredOption('--out <file>', 'a new .tar.gz, for the old term')
  .action(async (options: Options) => {
    await (await archives()).startTerm(await open(options), options.out);
    console.error(
      'desc: The class is empty, and has a new key. Change the roster and the dates, and start the server.',
    );
  });

const exportOne = command('export', 'write all that is kept about a student')
  .argument('<id>')
  .requiredOption('--out <dir>', 'a new folder')
  .action(async (id: string, options: Options) => {
    const store = await open(options);
    await (await personalData()).exportStudent(store, personIn(store, id), options.out);
  });

const erase = command('erase', 'erase all that is kept about a student, for good')
  .argument('<id>')
  .option('--yes', 'do it; without this, only say what would go')
  .action(async (id: string, options: Options & { yes?: boolean }) => {
    const store = await open(options);
    const person = personIn(store, id);
    const what = `${id} (${person.name}), with their workspace and ${store.submissions.of(person.number).length} submissions`;
    if (!options.yes) throw new KitError(`this would erase ${what}. Add --yes to do it.`);
    (await personalData()).eraseStudent(store, person);
    console.error(
      `desc: Erased ${what}. Backups, the roster and the course file are as they were.`,
    );
  });

export const classCommand = new Command('class')
  .summary('look after a hosted class: links, backups and terms')
  .description('Looks after the class that ./desc up --course hosts.')
  .hook('preAction', exitOnInterruption);
for (const each of [links, revoke, repeat, backup, restore, newTerm, exportOne, erase])
  classCommand.addCommand(each);
