import { describe, expect, test } from 'vitest';
import { layer } from '../../support/projects.ts';
import { promptYaml, sandbox, skillMd, skillsNamed } from '../../support/sandbox.ts';

describe('inference', () => {
  test("own tags, a layer's own tags, derived tags, and the fallback", () => {
    const world = sandbox();
    const repo = world.repo('up', {
      'a.yaml': promptYaml('tagged', '', 'tags: [debug, Docker]\n'),
      'b.yaml': promptYaml('ours', '', 'tags: acme, python\n'),
      ...skillsNamed('django-models', 'zzz'),
      'plugins/p/skills/listed/SKILL.md': skillMd('listed'),
      '.claude-plugin/marketplace.json': JSON.stringify({
        plugins: [{ name: 'p', source: './plugins/p', category: 'security' }],
      }),
    });
    const project = world.project();
    project.ok('init');
    project.append('skill-central.yaml', layer('team', 60, ', tags: [acme]') + layer('never', 70));
    const layers = Object.fromEntries(project.json('add', repo.url).installed.map(({ id, layer: name }) => [id, name]));
    expect(layers).toEqual({
      tagged: '03-domains',
      ours: 'team',
      'django-models': '04-tech-stack',
      listed: '03-domains',
      zzz: '02-workflows',
    });
    expect(project.skills()['django-models'].tags).toEqual([]);
  });
});
