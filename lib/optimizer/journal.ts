import type { Config } from "@/lib/config/config";
import type { Comparator } from "@/lib/values/comparator";

/** A change to how a field is scored. It takes effect only in later runs, and only if a person approves it. */
export type RuleChange = { field: string; weight?: number; compare?: Comparator; reason: string };

/** What an agent's run records beside its iterations. */
export type Entry =
  /** By the agent: in its log, and between tool calls. */
  | { kind: "note"; text: string }
  | { kind: "thought"; text: string }
  /** Typed into the live run by a person. */
  | { kind: "message"; text: string; from: string }
  /** By DocTune, about the run. */
  | { kind: "notice"; text: string }
  | { kind: "warning"; text: string }
  | { kind: "step"; tool: string; input: string; problem?: string }
  /** The agent's unmeasured edits. They lapse once the run has more than `iterations` iterations. */
  | { kind: "draft"; config: Config; iterations: number }
  /** What the search tried before the agent took over. */
  | { kind: "opening"; tried: { key: string; title: string; kept: boolean }[] }
  /** One of those tries as it ends, for the people who watch. A search that was interrupted begins again at 0. */
  | { kind: "openingTry"; number: number; title: string; kept: boolean; accuracy: number }
  | ({ kind: "proposal" } & RuleChange)
  | { kind: "finish"; text: string };

type Question = { text: string; answer: string | null };

/** The durable side of an agent's run. Entries are added, never changed. */
export interface Journal {
  /** Oldest first. */
  read<Kind extends Entry["kind"]>(...kinds: Kind[]): Promise<Extract<Entry, { kind: Kind }>[]>;
  write(entry: Entry): Promise<void>;
  /** Puts a question in the expert's inbox, perhaps beside one of the eval documents. */
  ask(question: { text: string; documentId?: string }): Promise<void>;
  /** This run's own questions. */
  questions(): Promise<Question[]>;
}
