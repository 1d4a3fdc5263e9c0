// Reads an export's data and some requests as JSON, and writes the view that follows each request.
// tests/teaching/lessons/test_offline.py runs it, and compares those views with Python's.

import { json } from "node:stream/consumers";
import { createReading } from "../src/lesson/offline.js";

const { script, requests } = await json(process.stdin);
const reading = createReading(script);
const views = requests.map((request) => {
  reading.handle(request);
  return reading.view();
});
process.stdout.write(JSON.stringify(views));
