import { sandbox, skillMd, skillsNamed } from './sandbox.ts';

/** A project that has added the repository `up` at its release 1.0.0, and follows `^1`. */
export function added(files = skillsNamed('a', 'b'), ...flags) {
  const world = sandbox();
  const repo = world.repo('up', files, 'v1.0.0');
  const project = world.project();
  project.ok('add', `${repo.url}@^1`, ...flags);
  return { world, repo, project };
}

/** A project with the starter skills, and these files besides. */
export function initialized(files = {}) {
  const project = sandbox().project();
  project.ok('init');
  return project.write(files);
}

export const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\n';
/** The skill `a` with one replacement. It has enough lines for two edits to merge without touching. */
export const lined = (from = '', to = '') => ({ 'skills/a/SKILL.md': skillMd('a', LINES.replace(from, to)) });

/** One entry of the config's `layers`, as a line of YAML. */
export const layer = (name, priority, more = '') =>
  `  - { name: ${name}, path: .skills/${name}, priority: ${priority}${more} }\n`;

/** Commits one change on a new branch `theirs`, and the other on `main`. */
export function diverge(project, ours, theirs) {
  project.git('checkout', '-q', '-b', 'theirs');
  theirs();
  project.commit();
  project.git('checkout', '-q', 'main');
  ours();
  project.commit();
}
