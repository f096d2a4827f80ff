/** The path of a file in an installed package. It is looked up as the program runs, out of any bundler's sight. */
export const packageFile = (specifier: string): string =>
  process
    .getBuiltinModule("node:module")
    .createRequire(import.meta.url)
    .resolve(specifier);
