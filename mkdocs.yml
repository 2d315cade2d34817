# The site. `tox -e docs` builds it, and `mkdocs serve` shows it while you write.
site_name: Pawnstar in Python
# The pages and the menu come from the hook, since they lie all over the project.
docs_dir: scripts/site_building/assets
hooks: [scripts/build_site.py]
watch: [README.md, CONTRIBUTING.md, docs]
strict: true
validation:
  anchors: ignore  # MkDocs cannot see those of source lines; the hook checks them all

theme:
  name: material
  font: false  # the site fetches nothing
  icon:
    logo: material/chess-pawn
  features:
    - content.code.copy
    - navigation.footer
    - navigation.top
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: brown
      accent: deep orange
      toggle: { icon: material/weather-night, name: Dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: brown
      accent: deep orange
      toggle: { icon: material/weather-sunny, name: Light }
extra_css: [style.css]
extra:
  polyfills: [iframe-worker.js, search.js]

markdown_extensions:
  - pymdownx.highlight:
      line_spans: line
      linenums_style: pymdownx-inline
  - pymdownx.superfences
  - toc:
      permalink: true
      # As GitHub does, so that one link works there and here.
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }

plugins:
  - offline
  - search:
      separator: '[\s\-_,:!=\[\]()"`/]+|\.(?!\d)'
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            heading_level: 3
            members_order: source
            filters: ["!^_"]
            merge_init_into_class: true
            separate_signature: true
            show_if_no_docstring: true
            show_root_heading: true
            show_root_full_path: false
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
