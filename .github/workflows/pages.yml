# Publishes the pocket edition. In the repository's settings, choose "GitHub Actions" as the source of Pages.
# To link to a server for playing online, set the repository variable SPIT_SERVER to its address.
# SPIT_RELAYS, SPIT_STUN and SPIT_TURN replace the servers through which friends meet: see docs/pocket.md.
name: Publish the pocket edition

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - id: pages
        uses: actions/configure-pages@v6
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - run: make site
        env:
          SERVER: ${{ vars.SPIT_SERVER }}
          RELAYS: ${{ vars.SPIT_RELAYS }}
          STUN: ${{ vars.SPIT_STUN }}
          TURN: ${{ vars.SPIT_TURN }}
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
