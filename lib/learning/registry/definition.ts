import type { FeatureGroup } from "@/lib/config/learner-settings";

export type Definition = {
  /** The group by which a config's `trust` scales it. */
  group?: FeatureGroup;
  /** The standard deviation of its weight's prior: how far labels may move it. 1 unless given. */
  deviation?: number;
  /** The feature in words, for a value's reasons. `{}` is the word that it holds, and a list goes by its number. */
  says?: string | string[];
  /** The same, for a feature that can be below zero. */
  denies?: string;
};

/** Several features of one definition. */
export const alike = <const Name extends string>(names: Name[], definition: Definition = {}) =>
  Object.fromEntries(names.map((name) => [name, definition])) as Record<Name, Definition>;

/** The same, named `prefix.member`. */
export const family = <const Prefix extends string, const Member extends string>(
  prefix: Prefix,
  members: Member[],
  definition: Definition,
) =>
  alike(
    members.map((member) => `${prefix}.${member}` as const),
    definition,
  );
