const shared = globalThis as { doctune?: Map<string, unknown> };

/** Next.js loads a module once for each of its bundles. What is made through this, they share. */
export function onePerProcess<Value>(name: string, create: () => Value): Value {
  shared.doctune ??= new Map();
  if (!shared.doctune.has(name)) shared.doctune.set(name, create());
  return shared.doctune.get(name) as Value;
}
