// Builds dist/: the executable, the CLI split by command, the library, and the licences of what they bundle.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build, transform } from 'esbuild';
import { compileSchema, VALIDATOR_SUFFIX } from './compile-schema.mjs';

process.chdir(path.join(import.meta.dirname, '..'));
const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'));

const validators = {
  name: 'validators',
  setup(bundler) {
    bundler.onResolve({ filter: VALIDATOR_SUFFIX }, ({ path: name, resolveDir }) => ({
      path: path.relative('.', path.join(resolveDir, name.replace(VALIDATOR_SUFFIX, ''))),
      namespace: 'validator',
    }));
    bundler.onLoad({ filter: /./, namespace: 'validator' }, ({ path: file }) => ({
      contents: compileSchema(file),
      resolveDir: '.',
    }));
  },
};

/** With `DEBUG=*`, as many CI jobs set it, simple-git would log the whole environment, tokens and all. */
const withoutDebugLog = {
  name: 'without-debug-log',
  setup(bundler) {
    bundler.onResolve({ filter: /^debug$/ }, () => ({ path: 'debug', namespace: 'silent' }));
    bundler.onLoad({ filter: /./, namespace: 'silent' }, () => ({
      contents: `const logger = () => Object.assign(() => {}, { extend: logger, namespace: '' });
        module.exports = Object.assign(logger, { formatters: {} });`,
    }));
  },
};

const BUILD = { 'BUILD.version': `'${manifest.version}'`, 'BUILD.id': `'${randomBytes(6).toString('hex')}'` };
const common = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'esm',
  mainFields: ['module', 'main'],
  legalComments: 'none',
  metafile: true,
  plugins: [validators, withoutDebugLog],
  logLevel: 'warning',
};

/** For `import fs from 'node:fs'`, esbuild copies all of the module's exports, once in every chunk. */
const DEFAULT_IMPORT_OF_BUILT_IN = /__toESM\((require\("node:\w+"\))\)/g;

/** esbuild splits only ES modules, and only CommonJS can use a code cache on Node 20, so each chunk is converted. */
async function buildCli() {
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: ['src/cli/main.ts'],
    outdir: 'dist/cli',
    splitting: true,
    write: false,
    define: { ...BUILD, BUNDLE_FOLDER: '__dirname' },
  });
  fs.mkdirSync('dist/cli', { recursive: true });
  for (const { path: file, text } of outputFiles) {
    const { code } = await transform(text, {
      format: 'cjs',
      target: common.target,
      supported: { 'dynamic-import': false },
      minifyWhitespace: true,
      minifySyntax: true,
      // `src/cli/bin.ts` calls this function to run the chunk.
      banner: '(function (module, require, __dirname) {',
      footer: '})',
    });
    fs.writeFileSync(file, code.replace(DEFAULT_IMPORT_OF_BUILT_IN, '{__proto__:$1,default:$1}'));
  }
  await build({
    ...common,
    entryPoints: ['src/cli/bin.ts'],
    outfile: 'dist/bin.cjs',
    format: 'cjs',
    define: BUILD,
    banner: { js: '#!/usr/bin/env node' },
  });
  fs.chmodSync('dist/bin.cjs', 0o755);
  return metafile;
}

async function buildLibrary() {
  const { metafile } = await build({
    ...common,
    entryPoints: ['src/index.ts'],
    outdir: 'dist/lib',
    splitting: true,
    // An embedder's SDK must know our server as its own.
    external: Object.keys(manifest.dependencies),
    define: { ...BUILD, BUNDLE_FOLDER: 'import.meta.dirname' },
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
  });
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], {
    stdio: 'inherit',
  });
  return metafile;
}

function writeLicences(metafiles) {
  const inputs = metafiles.flatMap(({ inputs: files }) => Object.keys(files));
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...folders]
    .sort((a, b) => a.localeCompare(b))
    .map((folder) => {
      const { name, version, license } = JSON.parse(fs.readFileSync(`${folder}/package.json`, 'utf8'));
      const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
      return `${name} ${version} (${license})\n\n${file ? fs.readFileSync(`${folder}/${file}`, 'utf8').trim() : ''}\n`;
    });
  fs.writeFileSync('dist/THIRD-PARTY-LICENSES.txt', notices.join(`\n${'-'.repeat(80)}\n\n`));
}

fs.rmSync('dist', { recursive: true, force: true });
writeLicences(await Promise.all([buildCli(), buildLibrary()]));
