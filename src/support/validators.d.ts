/** `scripts/compile-schema.mjs` turns such an import into a precompiled validator. */
declare module '*.schema.json?validator' {
  const validate: import('./text/schema.ts').Validator;
  export default validate;
}
