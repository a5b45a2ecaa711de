/** The server's settings, from the schema that the server generates. */

import schema from "../../zhtypo.schema.json";

const { fail_on: _commandLineOnly, ...forEditors } = schema.properties;

export const SERVER_SETTINGS = forEditors;
