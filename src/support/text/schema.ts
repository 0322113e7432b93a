import type { ErrorObject } from 'ajv';
import { isRecord } from '../collections.ts';
import { SkillCentralError } from '../error.ts';
import { didYouMean, listOf, shorten } from './wording.ts';
import { lineOfPath, type YamlFile } from './yaml.ts';

/** A JSON Schema from `schemas/`, compiled by ajv during the build. */
export interface Validator {
  (value: unknown): boolean;
  errors?: ErrorObject[] | null;
}

/** Checks what was parsed from `origin`, and throws the first fault with its line. */
export function conform<T>(validate: Validator, value: unknown, origin: YamlFile): T {
  if (validate(value)) return value as T;
  const [fault] = validate.errors as [ErrorObject];
  const path = fault.instancePath.split('/').slice(1);
  const key: unknown = fault.params.additionalProperty ?? fault.propertyName;
  const line = lineOfPath(origin.text, typeof key === 'string' ? [...path, key] : path);
  const [message, hint] = explain(fault, path.length > 0 ? `\`${path.join('.')}\`` : 'the file');
  throw new SkillCentralError(origin.code, message, hint, { file: origin.file, line });
}

function explain(fault: ErrorObject, subject: string): [message: string, hint: string] {
  const schema: Record<string, unknown> = fault.parentSchema ?? {};
  const about = typeof schema.description === 'string' ? schema.description : 'correct it';
  const shown = shorten(JSON.stringify(fault.data) ?? 'nothing', 60);
  switch (fault.keyword) {
    case 'additionalProperties': {
      const key = String(fault.params.additionalProperty);
      const known = isRecord(schema.properties) ? Object.keys(schema.properties) : [];
      return [`${subject} has an unknown key \`${key}\``, didYouMean(key, known, `the keys are ${listOf(known, 12)}`)];
    }
    case 'required':
      return [`${subject} lacks \`${fault.params.missingProperty}\``, 'add it'];
    case 'enum':
      return [`${subject} is ${shown}`, `use one of ${listOf(fault.params.allowedValues as string[])}`];
    case 'pattern':
    case 'not':
      return [`${subject} cannot be ${shown}`, about];
    default:
      return [`${subject} ${fault.message}, but is ${shown}`, about];
  }
}
