extends RefCounted
## Makes the object that call files know as "status".


static func create(services: SmokeServices) -> Object:
	return StatusContainer.new(services.config())
