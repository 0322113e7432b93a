// Builds dist/: the executable, the CLI split by command, the library, and the licences of what they bundle.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build, transform } from 'esbuild';
import { clipanionTuned, setUpOnFirstCall, withoutDebugLog } from './adapt-libraries.mjs';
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

const BUILD = { 'BUILD.version': `'${manifest.version}'`, 'BUILD.id': `'${randomBytes(6).toString('hex')}'` };
const common = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'esm',
  mainFields: ['module', 'main'],
  legalComments: 'none',
  metafile: true,
  plugins: [validators, clipanionTuned, setUpOnFirstCall, withoutDebugLog],
  logLevel: 'warning',
};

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
    const { code } = await transform(withPlainExports(text), {
      format: 'cjs',
      target: common.target,
      supported: { 'dynamic-import': false },
      minifyWhitespace: true,
      minifySyntax: true,
    });
    // Wrapped here, so that the loader need not copy the text.
    fs.writeFileSync(
      file,
      `(function (module, require, __dirname, requireLater) {${withChunksOnDemand(tuneChunk(code))}})`,
    );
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

/**
 * esbuild would put two getters in front of every call into another chunk, in case an export is set later. `module` is not
 * allowed in an ES module, so `handOver` stands in for it until `tuneChunk`.
 */
function withPlainExports(code) {
  assert.ok(!code.includes('__esm('), 'a lazily run module sets its exports later');
  return code.replace(
    /^export \{([^}]*)\};$/m,
    (_, names) => `handOver({${names.replace(/(\S+) as (\w+)/g, '$2: $1')}});`,
  );
}

function tuneChunk(code) {
  return (
    code
      .replace('handOver(', 'module.exports=(')
      .replace(/__toESM\((require\("\.\/[^"]+"\))(,1)?\)/g, '$1')
      // esbuild would copy every export of a built-in module, in each chunk that imports its default.
      .replace(/__toESM\((require\("(?:node:)?[\w/]+"\))(?:,1)?\)/g, '{__proto__:$1,default:$1}')
      // V8 keeps ASCII in one byte per character, and esbuild leaves regular expressions unescaped.
      .replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
  );
}

/** Each use of an imported chunk loads it if need be, so no module may be imported for its effects alone. */
function withChunksOnDemand(code) {
  return code
    .replace(/\b(import_chunk_\w+)=require\(/g, '$1=requireLater(')
    .replace(/\bimport_chunk_(\w{8})\d*(?=\.)/g, '($&??=require("./chunk-$1.js"))');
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
