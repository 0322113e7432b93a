/**
 * The executable. The build splits the CLI into CommonJS chunks, and this loads them with V8's code cache,
 * which Node 20 cannot do by itself. Like `__pycache__`, the cache lies beside the code, if that is writable.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { readDerived, saveDerived } from '../support/disk/derived.ts';
import { BUILD_ID } from '../support/package-info.ts';

const chunks = join(__dirname, 'cli');
/** Commands share chunks but call different functions of them, so each has its own cache. */
const command = /^[a-z]+$/.exec(process.argv[2] ?? '')?.[0] ?? 'other';
const cacheFolder = join(__dirname, '.code-cache', `${BUILD_ID}-${process.versions.v8}-${process.arch}`, command);
const modules = new Map<string, { exports: unknown }>();
const uncached = new Map<string, Script>();

/** The `require` of every chunk. A chunk loads its static imports at once, so an upgrade cannot take them from a running server. */
function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  let module = modules.get(name);
  if (!module) {
    module = { exports: {} };
    modules.set(name, module);
    const [filename, cacheFile] = [join(chunks, name), join(cacheFolder, `${name}.bin`)];
    // V8 crashes on a damaged code cache, so `readDerived` verifies a checksum.
    const cachedData = readDerived(cacheFile);
    const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
    if (!cachedData || script.cachedDataRejected) uncached.set(cacheFile, script);
    (script.runInThisContext() as (...args: unknown[]) => void)(module, load, chunks);
  }
  return module.exports;
}

/** At exit, the cache also holds the functions that were compiled along the way. */
function saveCodeCache(exitCode: number): void {
  if (exitCode !== 0 || process.argv.some((word) => /^(-h|--help)$/.test(word))) return;
  for (const [file, script] of uncached) saveDerived(file, script.createCachedData());
}

process.on('exit', saveCodeCache);
void (load('./main.js') as typeof import('./main.ts')).main();
