import MiniSearch from "minisearch";
import type { Skill } from "./skill";

/** The skills that match, best first. */
export function searchSkills<Found extends Skill>(skills: Found[], query: string): Found[] {
  const index = new MiniSearch<Skill>({ idField: "name", fields: ["name", "description", "text"] });
  index.addAll(skills);
  const hits = index.search(query, {
    boost: { name: 3, description: 3 },
    prefix: (term) => term.length > 3,
    fuzzy: 0.2,
  });
  return hits.flatMap(({ id }) => skills.find(({ name }) => name === id) ?? []);
}
