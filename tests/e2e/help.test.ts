import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { transcript } from '../support/transcript.ts';

describe('what `--help` prints', () => {
  test('every command', () => {
    const project = sandbox().project();
    expect(transcript(project, '--help')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      skill-central: a package manager for AI agent skills

      Usage: skill-central <command> [options]

      Manage shared skills
        init        Set up the config, the layers and the starter skills
        add         Fetch skills, lock them and install them
        install     Restore exactly what the lock pins
        outdated    Show what an update would change
        update      Move pins, and show what changed
        remove      Take out sources or single skills
        patch       Keep your edits to a shared skill, for the whole team
        import      Take over from skills-lock.json or agents.toml

      Look around
        list        List the skills that an agent gets
        search      Find skills by a word, a sentence or a pasted task
        show        Print a skill as the agent gets it
        why         Explain which copy of a skill wins, and where it came from
        board       Show layers, overrides and sources at a glance

      Write and check
        new         Start a skill, or copy one to override it
        validate    Check skill files, folders, archives or a registry index
        doctor      Audit layers, skills, installs and IDE connections

      Serve and set up
        mcp         Serve the skills to an IDE or agent over MCP
        connect     Register the MCP server with your IDEs and agents
        trust       Let this project serve skills from a folder outside its repository
        cache       Show or delete the machine cache
        completion  Print a completion script for bash, zsh or fish

      Run \`skill-central <command> --help\` for options and examples.
      ----- stderr -----
      "
    `);
  });

  test("one command's options and examples", () => {
    const project = sandbox().project();
    expect(transcript(project, 'add', '--help')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      Fetch skills, lock them and install them

      Usage: skill-central add <source> ... [options]

      A source is owner/repo, owner/repo/sub/folder, a git or browser URL, a local repository, or a name
      from a registry. After it, #ref picks a branch, tag or commit, and @x a range, a ref or a skill. A
      local file, archive or plain folder is copied into one of your layers.

      Options
        -g, --global          Use your own scope, in ~/.skill-central
        --project <value>     The project's folder; by default the nearest one upward
        --json                Print the result as JSON
        -y, --yes             Ask nothing
        -s, --skill <value>   Only these ids, globs or paths
        --exclude <value>     Leave out these ids, globs or paths
        --layer <value>       Use this layer, and infer none
        --tag <value>         Add this tag to each skill
        --rename <value>      Serve a skill under another id: old=new
        --skip-existing       Leave out skills whose id is taken
        --as <value>          Name the source; also adds a second version of one
        --tag-prefix <value>  What stands before the version in its tags; by default v or nothing
        --accept <value>      Accept the scan's findings in this skill, for this content
        --list                Only show what the source has
        --dry-run             Show what would happen, and write nothing
        --offline             Use only the machine cache
        -f, --force           Go on even where hand edits would be lost

      Examples
        # Everything in a repository
        skill-central add obra/superpowers
        # By a range of tags
        skill-central add obra/superpowers@^4
        # See what a repository has
        skill-central add anthropics/skills --list
        # Two skills of it
        skill-central add anthropics/skills --skill pdf,docx
        # A private repository, overriding others
        skill-central add git@example.com:acme/skills.git --layer 04-tech-stack
      ----- stderr -----
      "
    `);
  });

  test('a missing argument', () => {
    const project = sandbox().project();
    expect(transcript(project, 'add')).toMatchInlineSnapshot(`
      "exit code: 2
      ----- stdout -----
      ----- stderr -----
      error: an argument is missing [USAGE]
      hint: usage: skill-central add <source> ...; see \`skill-central add --help\`
      "
    `);
  });
});
