# One process for all files, as zhtypo shares the work between cores itself.
- id: zhtypo
  name: zhtypo
  description: Find Chinese typos.
  entry: zhtypo check --model ngram
  language: python
  minimum_pre_commit_version: 3.2.0
  types: [text]
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
- id: zhtypo-commit-msg
  name: zhtypo (commit message)
  description: Find Chinese typos in the commit message.
  entry: zhtypo check --model ngram
  language: python
  minimum_pre_commit_version: 3.2.0
  stages: [commit-msg]
