// Remembers answers to questions that may lead back to themselves, as recursive code does.

/** Past this many questions within questions, the answer is "nothing known". */
const maxDepth = 120;

/**
 * A question that meets itself is taken to have no answer. If it then turns out to have one, what was concluded from
 * that is forgotten, so that answers do not depend on the order of the questions.
 */
export function memoise<Key extends object, Answer>(
  ask: (key: Key) => Answer | undefined,
): (key: Key) => Answer | undefined {
  const answers = new WeakMap<Key, Answer | undefined>();
  const open = new Map<Key, { assumed: boolean }>();
  const recent: Key[] = [];
  return (key) => {
    if (answers.has(key)) return answers.get(key);
    const pending = open.get(key);
    if (pending) pending.assumed = true;
    if (pending || open.size >= maxDepth) return undefined;

    const question = { assumed: false };
    const before = recent.length;
    open.set(key, question);
    try {
      const answer = ask(key);
      if (question.assumed && answer !== undefined) for (const stale of recent.splice(before)) answers.delete(stale);
      answers.set(key, answer);
      recent.push(key);
      return answer;
    } finally {
      open.delete(key);
      if (open.size === 0) recent.length = 0;
    }
  };
}
