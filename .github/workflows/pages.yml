# Publishes the site. In a fork, first enable workflows on the Actions tab.
# Then, in the repository's settings, set Pages > Source to "GitHub Actions".
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v7
        with:
          node-version: "24"
      # To add your own lessons, commit their folder and name it in a repository variable called LESSONS.
      # TOPICS names a Python file of your own practice topics in the same way.
      - run: make site LESSONS="$LESSONS" TOPICS="$TOPICS"
        env:
          LESSONS: ${{ vars.LESSONS }}
          TOPICS: ${{ vars.TOPICS }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
