/**
 * Code is several times slower on its first runs, while V8 compiles it and its regular expressions. So the wait for a
 * remote is spent on a made-up skill, taken through the steps that the real ones will take. Nothing is read or written.
 */
import { emptyConfig } from '../project/config/config-file.ts';
import { editConfig } from '../project/config/edit-config.ts';
import type { LayerConfig } from '../project/layers/layers.ts';
import { formatLock } from '../project/lock/format-lock.ts';
import { LOCKFILE_VERSION } from '../project/lock/lock.ts';
import { listedTree } from '../skill/trees/file-tree.ts';
import { assignLayers } from './resolve/assign-layers.ts';
import { gather } from './resolve/gather.ts';
import { surveyTree } from './resolve/survey.ts';

const ROUNDS = 15;
const SKILL_MD = '---\nname: review\ndescription: Use when reviewing a commit.\n---\n\n# Review\n';

export async function rehearse(layers: readonly LayerConfig[], isWaiting: () => boolean): Promise<void> {
  for (let round = 0; round < ROUNDS && isWaiting(); round++) {
    await addSample(layers);
    await new Promise(setImmediate);
  }
}

async function addSample(layers: readonly LayerConfig[]): Promise<void> {
  const request = { git: 'https://example.com/sample.git' };
  const file = { bytes: Buffer.from(SKILL_MD), executable: false };
  const tree = listedTree([{ path: 'skills/review/SKILL.md', kind: 'file' }], () => Promise.resolve(file));
  const survey = await surveyTree(tree, 'sample', request);
  const members = await gather(survey, survey.finds, () => false);
  const inferred = assignLayers(members, { request, layers, survey }, () => undefined);
  const skills = Object.fromEntries(
    members.map(({ find: { id, path }, upstream: { integrity } }) => [
      id,
      { path, integrity, layer: 'sample', inferredFrom: inferred.get(id)?.from },
    ]),
  );
  formatLock({ lockfileVersion: LOCKFILE_VERSION, sources: { sample: { request, commit: 'sample', skills } } });
  editConfig(undefined, emptyConfig(), { ...emptyConfig(), layers: [...layers], sources: { sample: request } });
}
