// The steps of the `record` job, which commits the marks and the ledger after a merge.
import { expression, type Step, type Variables } from './steps.js';

export function recordSteps(waylay: string, env: Variables): Step[] {
  const token = { GITHUB_TOKEN: expression('github.token') };
  return [
    { name: 'Read the marks of the merged pull request', run: `${waylay} github sync`, env: token },
    {
      name: 'Record the kills of what was merged',
      if: expression('!cancelled()'),
      run: `git cat-file -e "$BEFORE^{commit}" || BEFORE=HEAD\n${waylay} run --base "$BEFORE" --budget 45m\n`,
      env: { ...env, BEFORE: expression('github.event.before') },
    },
    {
      name: 'Commit the marks and the kills',
      if: expression('!cancelled()'),
      run: commitScript,
      env: { ...token, PULL_REQUEST_TOKEN: expression('secrets.WAYLAY_PULL_REQUEST_TOKEN') },
    },
  ];
}

const commitScript = `for kept in .waylay/marks .waylay/ledger .waylay/.gitignore; do
  if [ -e "$kept" ]; then git add --all -- "$kept"; fi
done
if git diff --cached --quiet; then exit 0; fi
git config user.name 'github-actions[bot]'
git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
git commit --no-verify --message 'Record waylay marks and kills'
gh auth setup-git
for _ in 1 2 3; do
  if ! git pull --rebase --strategy-option=theirs --autostash origin "$GITHUB_REF"; then
    git rebase --abort || true
    break
  fi
  if git push --no-verify origin "HEAD:$GITHUB_REF"; then exit 0; fi
done
# A protected branch takes them only by a pull request. Its checks do not start by themselves if the
# workflow's own token opens it, so that is left to another token, or to a person.
branch="waylay/record-$GITHUB_RUN_ID"
git push --no-verify --force origin "HEAD:refs/heads/$branch"
if [ -n "$PULL_REQUEST_TOKEN" ] && GH_TOKEN="$PULL_REQUEST_TOKEN" GH_ENTERPRISE_TOKEN="$PULL_REQUEST_TOKEN" gh pr create --head "$branch" --base "$GITHUB_REF_NAME" --title 'Record waylay marks and kills' --body 'From the last merge.'; then
  exit 0
fi
echo "::warning::To keep the marks and kills, open a pull request: $GITHUB_SERVER_URL/$GITHUB_REPOSITORY/pull/new/$branch"
`;
