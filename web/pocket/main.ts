// The pocket edition's page: the same page, with a worker for its host.

import { start } from "../app";
import { engine, pocketHost, startEngine } from "../host/pocket";
import { PocketPage } from "./notices";
import { keepCopyOfSettings } from "./settings-copy";
import { takeUpUpdates } from "./updates";

// On a first visit the download waits for the first screen, which needs the same line.
if (engine.isInstalled.value) startEngine();
takeUpUpdates();
start(pocketHost, PocketPage, keepCopyOfSettings());
