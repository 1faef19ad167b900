name: Release

# After CI passes on main: opens a pull request that applies the changesets, or publishes once it is merged.
# npm trusts this file by its name, so renaming it stops publishing. See docs/releasing.md.
on:
  workflow_run:
    workflows: [CI]
    branches: [main]
    types: [completed]

concurrency: release

permissions: {}

jobs:
  version:
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push' && github.event.workflow_run.head_sha == github.sha
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    outputs:
      pending: ${{ steps.changesets.outputs.hasChangesets }}
    steps:
      - uses: actions/checkout@v4
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: pnpm install --frozen-lockfile
      - id: changesets
        uses: changesets/action@v1
        with:
          version: pnpm exec changeset version
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}

  publish:
    needs: version
    if: needs.version.outputs.pending == 'false'
    runs-on: ubuntu-latest
    permissions:
      contents: write # For the tags and the GitHub releases.
      id-token: write # npm exchanges the job's identity for a token that lasts one publish.
    steps:
      - uses: actions/checkout@v4
      - uses: pnpm/action-setup@v4
      # pnpm 10 publishes through npm, which must be 11.5.1 or later. Node 24 comes with such a version.
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          check-latest: true
      - run: pnpm install --frozen-lockfile
      - run: pnpm exec turbo run build
      - run: node scripts/set-repository.mjs "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: changesets/action@v1
        with:
          publish: pnpm exec changeset publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
