// What a CI service says of the build that it is running.
import { readJson } from '../base/files.js';

export interface CiBuild {
  /** The branch that a pull request goes into. Absent in any other build. */
  readonly target?: string;
  /** The branch or tag that is being built. */
  readonly branch?: string;
  readonly defaultBranch?: string;
  /** The commit at which the branch stood before the push. */
  readonly before?: string;
}

interface GitHubEvent {
  readonly before?: string;
  readonly merge_group?: { readonly base_ref?: string };
  readonly repository?: { readonly default_branch?: string };
}

type Service = (env: NodeJS.ProcessEnv) => CiBuild;

/** Several services fill their "target" variable on a push too, with the pushed branch. For those, the event decides. */
const services: Readonly<Record<string, Service>> = {
  'GitHub Actions': (env) => {
    const event = env.GITHUB_EVENT_PATH ? readJson<GitHubEvent>(env.GITHUB_EVENT_PATH) : undefined;
    return {
      target: env.GITHUB_BASE_REF || event?.merge_group?.base_ref,
      branch: env.GITHUB_REF_NAME || env.GITHUB_REF,
      defaultBranch: event?.repository?.default_branch,
      before: env.GITHUB_EVENT_NAME === 'push' ? event?.before : undefined,
    };
  },
  GitLab: (env) => ({
    target: env.CI_MERGE_REQUEST_TARGET_BRANCH_NAME || env.CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME,
    branch: env.CI_COMMIT_REF_NAME || (env.GITLAB_CI && env.CI_COMMIT_BRANCH),
    defaultBranch: env.CI_DEFAULT_BRANCH,
    before: env.CI_COMMIT_BEFORE_SHA,
  }),
  Bitbucket: (env) => ({ target: env.BITBUCKET_PR_DESTINATION_BRANCH, branch: env.BITBUCKET_BRANCH }),
  'Azure Pipelines': (env) => ({ target: env.SYSTEM_PULLREQUEST_TARGETBRANCH, branch: env.BUILD_SOURCEBRANCH }),
  Buildkite: (env) => ({
    target: env.BUILDKITE_PULL_REQUEST_BASE_BRANCH || env.BUILDKITE_MERGE_QUEUE_BASE_BRANCH,
    branch: env.BUILDKITE_BRANCH,
    defaultBranch: env.BUILDKITE_PIPELINE_DEFAULT_BRANCH,
  }),
  Jenkins: (env) => ({
    target: env.CHANGE_TARGET || env.ghprbTargetBranch || (env.gitlabMergeRequestId && env.gitlabTargetBranch),
    branch: env.JENKINS_URL && (env.BRANCH_NAME || env.GIT_BRANCH?.replace(/^origin\//, '')),
    before: env.GIT_PREVIOUS_SUCCESSFUL_COMMIT,
  }),
  Drone: (env) => ({
    target: env.DRONE_BUILD_EVENT === 'pull_request' || env.DRONE_PULL_REQUEST ? env.DRONE_TARGET_BRANCH : undefined,
    branch: env.DRONE_TAG || env.DRONE_BRANCH,
    defaultBranch: env.DRONE_REPO_BRANCH,
    before: env.DRONE_COMMIT_BEFORE,
  }),
  Woodpecker: (env) => ({
    target: (env.CI_PIPELINE_EVENT ?? 'pull_request').startsWith('pull_request')
      ? env.CI_COMMIT_TARGET_BRANCH
      : undefined,
    branch: env.CI_COMMIT_TAG || env.CI_COMMIT_BRANCH,
    defaultBranch: env.CI_REPO_DEFAULT_BRANCH,
  }),
  Bitrise: (env) => ({ target: env.BITRISEIO_GIT_BRANCH_DEST, branch: env.BITRISE_GIT_TAG || env.BITRISE_GIT_BRANCH }),
  CodeBuild: (env) => ({
    target: env.CODEBUILD_WEBHOOK_EVENT === 'PUSH' ? undefined : env.CODEBUILD_WEBHOOK_BASE_REF,
    branch: env.CODEBUILD_WEBHOOK_HEAD_REF,
    before: env.CODEBUILD_WEBHOOK_PREV_COMMIT,
  }),
  Travis: (env) => ({
    target: /^\d+$/.test(env.TRAVIS_PULL_REQUEST ?? '') ? env.TRAVIS_BRANCH : undefined,
    branch: env.TRAVIS_BRANCH,
    before: env.TRAVIS_COMMIT_RANGE?.split('..')[0],
  }),
  CircleCI: (env) => ({ branch: env.CIRCLE_BRANCH }),
  Semaphore: (env) => ({
    target: env.SEMAPHORE_GIT_PR_NUMBER && env.SEMAPHORE_GIT_BRANCH,
    branch: env.SEMAPHORE_GIT_BRANCH,
  }),
  AppVeyor: (env) => ({
    target: env.APPVEYOR_PULL_REQUEST_NUMBER && env.APPVEYOR_REPO_BRANCH,
    branch: env.APPVEYOR_REPO_TAG_NAME || env.APPVEYOR_REPO_BRANCH,
  }),
};

/** Empty outside CI. */
export function ciBuild(env: NodeJS.ProcessEnv): CiBuild {
  const builds = Object.values(services).map((read) => read(env));
  const found = builds.find(({ target }) => target) ?? builds.find((build) => build.branch || build.defaultBranch);
  const name = (ref: string | undefined) => ref?.replace(/^refs\/heads\//, '') || undefined;
  return {
    target: name(found?.target),
    branch: name(found?.branch),
    defaultBranch: name(found?.defaultBranch),
    // The first push of a branch gives zeros.
    before: found?.before?.match(/^(?!0+$)[\da-f]+$/)?.[0],
  };
}
