// esbuild plugins that change a library as it is bundled.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

export const clipanionTuned = {
  name: 'clipanion-tuned',
  setup(bundler) {
    bundler.onResolve({ filter: /^clipanion$/ }, () => ({
      path: path.resolve('node_modules/clipanion/lib/advanced/index.mjs'),
      sideEffects: false,
    }));
    // We print for ourselves, so it need not open the standard streams, which takes 10 ms.
    bundler.onResolve({ filter: /^\.\.\/platform$/ }, ({ resolveDir }) =>
      resolveDir.includes('clipanion') ? { path: path.join(resolveDir, '..', 'platform', 'browser.mjs') } : undefined,
    );
    rewrite(bundler, /clipanion.lib.advanced.Cli\.mjs$/, /process\.std(in|out|err)/g, 'undefined');
    // This search for a duplicate makes each start cubic in the number of options. An empty list holds none.
    rewrite(
      bundler,
      /clipanion.lib.core\.mjs$/,
      'for (const [test, transition] of toDef.dynamics)',
      'if (nodeDef.dynamics.length === 0) nodeDef.dynamics.push(...toDef.dynamics); else $&',
    );
  },
};

/** With `DEBUG=*`, as many CI jobs set it, simple-git would log the whole environment, tokens and all. */
export const withoutDebugLog = {
  name: 'without-debug-log',
  setup(bundler) {
    bundler.onResolve({ filter: /^debug$/ }, () => ({ path: 'debug', namespace: 'silent' }));
    bundler.onLoad({ filter: /./, namespace: 'silent' }, () => ({
      contents: `const logger = () => Object.assign(() => {}, { extend: logger, namespace: '' });
        module.exports = Object.assign(logger, { formatters: {} });`,
    }));
  },
};

/** Each of these exports one function, which most commands never call, and takes longer to set up than to run. */
export const setUpOnFirstCall = {
  name: 'set-up-on-first-call',
  setup(bundler) {
    bundler.onResolve({ filter: /^(semver|picomatch)\//, namespace: 'file' }, ({ path: name }) => ({
      path: name,
      namespace: 'deferred',
    }));
    bundler.onLoad({ filter: /./, namespace: 'deferred' }, ({ path: name }) => ({
      contents: `export default (...args) => require('${name}')(...args);`,
      resolveDir: '.',
    }));
  },
};

/** Fails the build if a new version no longer has the text. */
function rewrite(bundler, filter, from, to) {
  bundler.onLoad({ filter }, ({ path: file }) => {
    const text = fs.readFileSync(file, 'utf8');
    const contents = text.replace(from, to);
    assert.notEqual(contents, text, `${file} lacks ${from}`);
    return { contents };
  });
}
