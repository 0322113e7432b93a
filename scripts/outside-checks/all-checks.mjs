// What runs inside the namespace. The working folder is the scratch folder.
import { checkPluginSkill } from './claude-code.mjs';
import { checkConnections, checkNativeKinds, checkNativeSkills } from './clients.mjs';
import { checkConformance } from './conformance.mjs';
import { checkImports } from './imports.mjs';
import { checkWithInspector } from './inspector.mjs';
import { assertIsolated } from './isolate.mjs';
import { newProject, skillCentral } from './project.mjs';
import { check, summarize } from './report.mjs';
import { STARTER } from './starter-repository.mjs';
import { serveRepositories } from './upstream.mjs';

assertIsolated();
const { repositories, stop } = await serveRepositories(process.argv[2]);
try {
  const initialised = newProject('init');
  skillCentral(initialised, 'init');
  await checkWithInspector('init', initialised);
  await checkConformance();
  await checkConnections(initialised);
  await checkNativeKinds();
  await checkPluginSkill();

  for (const repository of repositories) {
    const project = newProject(`${repository}/add`);
    const isInstalled = await check(`${repository}: add`, () => {
      skillCentral(project, 'add', repository);
      return `${skillCentral(project, 'list').skills.length} skills`;
    });
    if (!isInstalled) continue;
    await checkWithInspector(repository, project);
    await checkNativeSkills(repository, project);
    // Last, since it moves the repository.
    await checkImports(repository, { mayRefuse: repository !== STARTER });
  }
} finally {
  stop();
}
process.exitCode = summarize();
