import vm from 'node:vm';
import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { isRecord } from '../../support/collections.ts';
import { type Place, SkillCentralError } from '../../support/error.ts';
import type { Arguments, SkillSummary } from '../skill.ts';
import { schemaProperties } from './placeholders.ts';

const TIME_LIMIT_MS = 250;
const MOST_CACHED = 200;
const compiled = new Map<string, ValidateFunction>();
let sandbox: vm.Context | undefined;

/** Returns the arguments with the schema's defaults filled in. */
export function checkToolArguments(skill: SkillSummary, values: Arguments): Record<string, unknown> {
  const validate = compileToolSchema(skill);
  const checked = structuredClone(values);
  if (withTimeLimit(skill.id, () => validate(checked))) return checked;
  const faults = (validate.errors ?? []).slice(0, 10).map(describeFault).join('; ');
  const hint = `its arguments are ${describeArguments(skill)}`;
  throw new SkillCentralError('BAD_ARGUMENTS', `bad arguments for \`${skill.id}\`: ${faults}`, hint);
}

export function compileToolSchema({ id, inputSchema = {} }: SkillSummary, place?: Place): ValidateFunction {
  const key = JSON.stringify(inputSchema);
  const known = compiled.get(key);
  if (known) return known;
  const { $schema, $async: _, ...schema } = inputSchema;
  // Authors use keywords and formats of their own, and rarely say which draft they mean.
  const options = { strict: false, allErrors: true, useDefaults: true, validateFormats: false, logger: false } as const;
  const isDraft7 = typeof $schema === 'string' ? $schema.includes('draft-0') : /"items":\[|"dependencies":/.test(key);
  try {
    const validate = (isDraft7 ? new Ajv(options) : new Ajv2020(options)).compile(schema);
    if (compiled.size >= MOST_CACHED) compiled.clear();
    compiled.set(key, validate);
    return validate;
  } catch (error) {
    const message = `the \`inputSchema\` of \`${id}\` is invalid: ${(error as Error).message}`;
    throw new SkillCentralError('BAD_SKILL', message, 'make it a draft-07 or 2020-12 JSON Schema', place);
  }
}

/** A `pattern` can backtrack for minutes, and only the `vm` module can interrupt a regular expression. */
function withTimeLimit(id: string, run: () => boolean): boolean {
  sandbox ??= vm.createContext({});
  sandbox.run = run;
  try {
    return vm.runInContext('run()', sandbox, { timeout: TIME_LIMIT_MS }) === true;
  } catch (error) {
    if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    const message = `checking the arguments of \`${id}\` went past the limit of ${TIME_LIMIT_MS} ms`;
    throw new SkillCentralError('LIMIT', message, 'simplify the `pattern` in its `inputSchema`');
  }
}

function describeArguments(skill: SkillSummary): string {
  const required = skill.inputSchema?.required;
  const described = Object.entries(schemaProperties(skill)).map(([name, property]) => {
    const { type = 'any', enum: choices } = isRecord(property) ? property : {};
    const need = Array.isArray(required) && required.includes(name) ? 'required' : 'optional';
    return `\`${name}\` (${need}: ${[choices ?? type].flat().join(', ')})`;
  });
  return described.join(', ') || 'those of its `inputSchema`';
}

function describeFault({ instancePath, keyword, params, message }: ErrorObject): string {
  const field = (...more: unknown[]): string => [...instancePath.split('/').slice(1), ...more].join('.');
  if (keyword === 'required') return `\`${field(params.missingProperty)}\` is required`;
  if (keyword === 'additionalProperties') return `\`${field(params.additionalProperty)}\` is not allowed`;
  const allowed = keyword === 'enum' ? `: ${JSON.stringify(params.allowedValues)}` : '';
  return `\`${field() || 'arguments'}\` ${message}${allowed}`;
}
