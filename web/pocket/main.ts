// The pocket edition's page: the same page, with a worker for its host.

import { start } from "../app";
import { isOurs, startEngine } from "../host/pocket";
import { INVITATION_PATH } from "../model/invitation";
import { pocketWithFriends } from "../peers/host";
import { currentPath } from "../platform/address";
import { PocketPage } from "./notices";
import { keepWhole, workers } from "./offline";
import { keepSettings } from "./stored-settings";
import { takeUpUpdates } from "./updates";

// A guest needs no engine to sit down.
if (INVITATION_PATH.test(currentPath())) import("../peers/dialling").catch(() => {});
// On a first visit the download waits for the first screen, which needs the same line.
else if (isOurs(workers?.controller)) startEngine();
start(pocketWithFriends, PocketPage, keepSettings());
keepWhole();
takeUpUpdates();
