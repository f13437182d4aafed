// SPDX-License-Identifier: BSD-2-Clause
// The commands of whoever decides to trust an enclave.
import { Command, InvalidArgumentError } from 'commander';
import { createReadStream, writeFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { identityOf } from '../attestation/manifest.ts';
import { measure, type Request } from '../attestation/measure.ts';
import { deviceKey, devicePublicKey, verifyQuote, type Expected } from '../attestation/quote.ts';
import { causeOf, KitError } from '../errors.ts';
import { addSetting } from './options.ts';

/** More than any quote, so that the wrong file is refused without being read. */
const MOST_READ = 4096;

function hex32(text: string): string {
  if (!/^[0-9a-f]{64}$/i.test(text.trim()))
    throw new InvalidArgumentError('Give 32 bytes, as 64 hexadecimal digits.');
  return text.trim().toLowerCase();
}

export const manifest = new Command('manifest')
  .summary("make a program's manifest, and print its identity")
  .description(
    'Hashes a program, its loader and its libraries, with its arguments and environment, into a ' +
      'manifest for run --manifest. Prints the identity that its quotes will carry.',
  )
  .usage('--root DIR --out FILE [options] -- PROGRAM [ARG...]')
  .argument('<program...>', 'a path in the tree, and its arguments')
  .requiredOption('--root <dir>', 'the riscv64 tree that holds the program')
  .requiredOption('--out <file>', 'where the manifest goes')
  .option('--env <name=value>', 'set a variable; repeat for more', addSetting)
  .option(
    '--with <path>',
    'a file in the tree that it will dlopen or map, or a folder of libraries; repeat for more',
    (path, paths: string[] = []) => [...paths, path],
  )
  .passThroughOptions()
  .action(async (argv: string[], { out, ...request }: Omit<Request, 'argv'> & { out: string }) => {
    const bytes = await measure({ ...request, argv });
    try {
      writeFileSync(out, bytes);
    } catch (error) {
      throw new KitError(`--out ${out}: cannot write it: ${causeOf(error)}.`);
    }
    console.log(identityOf(bytes));
  });

export const verify = new Command('verify')
  .summary('check a quote, and print the key that it binds')
  .description(
    "Checks an enclave's quote. Prints the key that it binds, or says why not and exits 1.",
  )
  .argument('<quote>', 'a file with its bytes, or - for standard input')
  .requiredOption('--identity <hex>', 'what ./desc manifest printed', hex32)
  .requiredOption('--nonce <hex>', 'the 32 fresh bytes that the enclave was sent', hex32)
  .option('--device <hex>', "what ./desc device-key printed there (default: this user's)", hex32)
  .action(async (path: string, options: Omit<Expected, 'device'> & { device?: string }) => {
    const source = path === '-' ? process.stdin : createReadStream(path, { end: MOST_READ });
    const quote = await buffer(source).catch((error: unknown) => {
      throw new KitError(`${path}: ${causeOf(error)}.`);
    });
    const device = options.device ?? devicePublicKey(deviceKey());
    const verdict = verifyQuote(quote, { ...options, device });
    if ('key' in verdict) return console.log(verdict.key);
    console.error(`desc: the quote is refused: ${verdict.problem}.`);
    process.exitCode = 1;
  });

export const deviceKeyCommand = new Command('device-key')
  .description("print the public key of this user's emulated device")
  .option('--data <dir>', 'of the device that up --data runs')
  .action(({ data }: { data?: string }) => console.log(devicePublicKey(deviceKey(data))));
