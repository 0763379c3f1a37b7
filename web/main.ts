// The served edition's page.

import { App, start } from "./app";
import { serverHost } from "./host/server";
import { prepareForOutages } from "./platform/out-of-reach";

start(serverHost, App).then(prepareForOutages);
