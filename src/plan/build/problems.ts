// Tells a mutant's problems from those that the code had already.

export function hasNewProblem<Problem>(before: readonly Problem[], after: readonly Problem[]): boolean {
  const known = [...before];
  return after.some((problem) => {
    const index = known.indexOf(problem);
    if (index >= 0) known.splice(index, 1);
    return index < 0;
  });
}
