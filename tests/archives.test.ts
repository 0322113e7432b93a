import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { sandbox, skillMd } from './support/sandbox.ts';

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
