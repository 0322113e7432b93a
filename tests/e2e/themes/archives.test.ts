import { createHash } from 'node:crypto';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { sandbox, skillMd } from '../../support/sandbox.ts';

/** A zip whose second file has these bytes for a name, with no mark of their encoding. */
function zipNaming(name) {
  const placeholder = 'Q'.repeat(name.length);
  const zip = zipSync({ 'SKILL.md': Buffer.from(skillMd('a')), [placeholder]: Buffer.from('x') });
  return Buffer.from(Buffer.from(zip).toString('latin1').replaceAll(placeholder, name.toString('latin1')), 'latin1');
}

const filesOf = (project) => Object.keys(project.snapshot(project.skills().a.location)).sort();

test.each([
  ['macOS', Buffer.from('说明 cafe\u0301.md'), '说明 café.md'],
  ['Windows', Buffer.from('caf\x82.md', 'latin1'), 'café.md'],
])('the names in a zip that %s made are read as they were meant', (_, stored, name) => {
  const world = sandbox();
  const project = world.project();
  project.ok('add', world.repo('up', { 'a.zip': zipNaming(stored) }).url);
  const teammate = world.teammate(project);
  teammate.ok('install', '--frozen');
  expect(filesOf(teammate)).toEqual(['SKILL.md', name]);
});

test('a lock of such names in code page 437 gets the bytes that it pins, until `update`', () => {
  const world = sandbox();
  const repo = world.repo('up', { 'a.zip': zipNaming(Buffer.from('café.md')), 'b/SKILL.md': skillMd('b') });
  const project = world.project();
  project.ok('add', repo.url, '--skill', 'a');
  const sha256 = (text) => createHash('sha256').update(text).digest('hex');
  const manifest = `644 ${sha256(skillMd('a'))} SKILL.md\n644 ${sha256('x')} caf├⌐.md\n`;
  project.replace('skill-central.lock', /sha256-\w+/, `sha256-${sha256(manifest)}`);
  const teammate = world.teammate(project);
  teammate.ok('install', '--frozen');
  teammate.ok('add', repo.url, '--skill', 'b');
  expect(filesOf(teammate)).toEqual(['SKILL.md', 'caf├⌐.md']);
  teammate.ok('update', 'up');
  expect(filesOf(teammate)).toEqual(['SKILL.md', 'café.md']);
});
