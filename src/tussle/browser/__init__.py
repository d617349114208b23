"""The host that runs the web app inside a browser, under Pyodide. scripts/site.py builds it.

- `shell/index.html` shows the app's pages in a frame, and so outlives them.
- `shell/workers/service-worker.js` keeps the site's files, and passes requests on to the table.
- `table.py` answers them with the same app as the server's. It runs in a worker of one tab.
- `store.py` keeps the folder of fights in the browser's storage, and `kept_jobs.py` puts the Lab's
  results in that folder.
- `runner.py` gives the Lab's work to another worker, and `pool.py` shares a long run with helpers.

Nothing here imports JavaScript: each module is handed the few functions that it needs.
"""
