/** What an agent may read, as the ablations of the IDP AutoOpt paper vary it. */
export const KNOWLEDGE = {
  both: { label: "Skills and source", skills: true, source: true },
  skills: { label: "Skills only", skills: true, source: false },
  source: { label: "Source only", skills: false, source: true },
  neither: { label: "Neither", skills: false, source: false },
};
export type Knowledge = keyof typeof KNOWLEDGE;

export const MOST_RUNS = 100;

export const knowledgeOf = ({ skills, source }: { skills: boolean; source: boolean }): Knowledge =>
  skills ? (source ? "both" : "skills") : source ? "source" : "neither";
