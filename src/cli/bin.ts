/**
 * The executable. The build splits the CLI into CommonJS chunks, and this loads them with V8's code cache,
 * which Node 20 cannot do by itself. Like `__pycache__`, the cache lies beside the code, if that is writable.
 */
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';

declare const BUILD: { id: string };

const chunks = path.join(__dirname, 'cli');
/** Commands share chunks but call different functions of them, so each has its own cache. */
const command = /^[a-z]+$/.exec(process.argv[2] ?? '')?.[0] ?? 'other';
const cacheFolder = path.join(__dirname, '.code-cache', `${BUILD.id}-${process.versions.v8}-${process.arch}`, command);
const modules = new Map<string, { exports: unknown }>();
const uncached = new Map<string, vm.Script>();

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  let module = modules.get(name);
  if (!module) {
    module = { exports: {} };
    modules.set(name, module);
    const [filename, cacheFile] = [`${chunks}/${name.slice(2)}`, `${cacheFolder}/${name.slice(2)}.bin`];
    const cachedData = fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined;
    const script = new vm.Script(fs.readFileSync(filename, 'utf8'), { filename, cachedData });
    if (!cachedData || script.cachedDataRejected) uncached.set(cacheFile, script);
    (script.runInThisContext() as (...args: unknown[]) => void)(module, load, chunks);
  }
  return module.exports;
}

/** At exit, the cache also holds the functions that were compiled along the way. */
function saveCodeCache(exitCode: number): void {
  if (exitCode !== 0 || process.argv.some((word) => /^(-h|--help)$/.test(word))) return;
  try {
    for (const [file, script] of uncached) {
      fs.mkdirSync(cacheFolder, { recursive: true });
      fs.writeFileSync(`${file}.${process.pid}`, script.createCachedData());
      fs.renameSync(`${file}.${process.pid}`, file);
    }
  } catch {
    // Read-only, so every start compiles.
  }
}

process.on('exit', saveCodeCache);
void (load('./main.js') as typeof import('./main.ts')).main();
