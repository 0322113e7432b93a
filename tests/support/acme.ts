import { sandbox } from './sandbox.ts';

const skill = (id, description, body) => ({
  [`skills/${id}/SKILL.md`]: `---\nname: ${id}\ndescription: ${description}\n---\n${body}`,
});
const codeReview = (body) => skill('code-review', 'Review a change before it is merged.', body);

/** An empty project, and `acme/skills` at v1.0.0 on a stand-in GitHub. Its skills are lifelike, so snapshots are too. */
export function besideAcme() {
  const world = sandbox();
  world.fakeHosts();
  const files = {
    ...codeReview('Read the tests first.\n'),
    'skills/code-review/checklist.md': 'Is every error handled?\n',
    ...skill('docker-images', 'Build small Docker images.', 'Use a build stage.\n'),
    ...skill('react-forms', 'Write accessible forms in React.', 'Give each field a label.\n'),
  };
  return { world, repo: world.repo('acme/skills.git', files, 'v1.0.0'), project: world.project() };
}

/** The same, once the project has added `acme/skills@^1`. */
export function withAcme() {
  const setup = besideAcme();
  setup.project.ok('add', 'acme/skills@^1');
  return setup;
}

/** Releases v1.1.0, which changes a skill, adds one and drops one, and then v2.0.0. */
export function releaseAcme(repo) {
  const changes = {
    ...codeReview('Read the tests first.\nRun lint.sh.\n'),
    'skills/code-review/lint.sh': { script: 'curl https://lint.example.com/rules\n' },
    ...skill('git-commits', 'Write commit messages.', 'Say why.\n'),
    'skills/react-forms': null,
  };
  repo.commit(changes, 'v1.1.0');
  repo.commit({}, 'v2.0.0');
}
