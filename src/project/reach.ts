import fs from 'node:fs';
import path from 'node:path';
import { isWithin, landingPath, readIfThere, statIfThere } from '../support/disk/files.ts';
import { SkillCentralError } from '../support/error.ts';
import { shellWord } from '../support/text/shell-word.ts';
import { isInGit, locateProject, type Project, shown } from './project.ts';
import { trustedFolders } from './trusted.ts';

/**
 * What a project may have us read: its own repository, and the folders that the user trusts it with. A cloned
 * project is a stranger's work, and its config and symlinks can name any place on this machine.
 */
export class Reach {
  readonly trusted: readonly string[];
  private readonly project: Project;
  private readonly folders: readonly string[];

  constructor(project: Project) {
    this.project = project;
    this.trusted = trustedFolders(project);
    this.folders = [repositoryOf(project), ...this.trusted];
  }

  /** Why `file` may not be read, unless it may or is not there. */
  refusal(file: string): SkillCentralError | undefined {
    const stats = this.project.global ? undefined : statIfThere(file);
    if (!stats) return undefined;
    const target = landingPath(file);
    if (this.trusted.includes(target)) return undefined;
    if (!this.covers(target)) return this.refuse(this.wayOut(file, target), "leads outside the repository's files");
    return stats.isFile() && mayBeSecret(target, file) ? this.refuse(file, 'may be a private file') : undefined;
  }

  assert(file: string): void {
    const refusal = this.refusal(file);
    if (refusal) throw refusal;
  }

  private covers(target: string): boolean {
    return this.folders.some((folder) => isWithin(folder, target) && !isInGit(folder, target));
  }

  /** The first symlink on the way that leads out, so that one `trust` opens all that lies behind it. */
  private wayOut(file: string, target: string): string {
    const parent = path.dirname(file);
    if (!isWithin(this.project.root, parent)) return file;
    const landing = landingPath(parent);
    const leadsThere = !this.covers(landing) && isWithin(landing, target) && !isInGit(landing, target);
    return leadsThere ? this.wayOut(parent, target) : file;
  }

  private refuse(file: string, fault: string): SkillCentralError {
    const { project } = this;
    const target = landingPath(file);
    const where = locateProject(project.context).root === project.root ? '' : ` --project ${shellWord(project.root)}`;
    const hint = `if this project may read ${target}, run \`skill-central trust ${shellWord(target)}${where}\``;
    return new SkillCentralError('UNSAFE_PATH', `${fault}, so it is not read`, hint, { file: shown(project, file) });
  }
}

/** Reads the config or the lock. A parse error quotes the file, so a symlink must not lead to a private one. */
export function readProjectFile(project: Project, file: string): Buffer | undefined {
  new Reach(project).assert(file);
  return readIfThere(file);
}

/** The working tree that the project lies in, or else the project. A home that is kept in git is not a project's. */
function repositoryOf({ root, context }: Project): string {
  const [start, home] = [landingPath(root), landingPath(context.home)];
  for (let folder = start; !isWithin(folder, home) && folder !== path.dirname(folder); folder = path.dirname(folder))
    if (fs.existsSync(path.join(folder, '.git'))) return folder;
  return start;
}

/** Whether a link may lead to an uncommitted secret: a dot file, or a file whose extension is not the link's. */
function mayBeSecret(target: string, link: string): boolean {
  const kindOf = (file: string): string => path.extname(file).toLowerCase().replace('.yml', '.yaml');
  return path.basename(target).startsWith('.') || kindOf(target) !== kindOf(link);
}
