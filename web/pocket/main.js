// The pocket edition's page: the same page, with a worker for its host. `make site` starts from this module.

import "./engine.js";
import "./settings-copy.js";
import "./notices.js";
import "./updates.js";
import "../main.js";
import "./pocket.css";
