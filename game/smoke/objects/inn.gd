extends RefCounted
## Makes the object that call files know as "inn".


static func create(services: SmokeServices) -> Object:
	return Inn.new(services.config())
