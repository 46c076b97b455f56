class_name Results
extends RefCounted
## Builds the results of the systems' calls.


static func accepted(parts: Dictionary) -> Dictionary:
	return {"ok": true, "error": null}.merged(parts)


## The result has only the code. The reason goes to the ConfigDB's diagnostics.
static func refused(refusal: Refusal, config: ConfigDatabase, parts: Dictionary) -> Dictionary:
	config.diagnose(refusal.code, refusal.reason)
	return {"ok": false, "error": refusal.code}.merged(parts)
