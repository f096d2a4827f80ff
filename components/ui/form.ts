import type { FormEvent } from "react";

type Answers = {
  /** Null when left empty. */
  text(name: string): string | null;
  number(name: string): number | null;
  isTicked(name: string): boolean;
  all(name: string): string[];
};

export function answersOf(form: HTMLFormElement): Answers {
  const data = new FormData(form);
  const text = (name: string) => data.get(name)?.toString().trim() || null;
  return {
    text,
    number: (name) => (text(name) === null ? null : Number(text(name))),
    isTicked: (name) => data.has(name),
    all: (name) => data.getAll(name).map(String),
  };
}

/** An `onSubmit` for a form of named inputs. Unlike a form action, it leaves them filled in, in case it fails. */
export const submitTo = (handle: (answers: Answers) => void) => (event: FormEvent<HTMLFormElement>) => {
  event.preventDefault();
  handle(answersOf(event.currentTarget));
};
