extends RefCounted
## Makes the object that call files know as "supports".


static func create(services: SmokeServices) -> Object:
	return SupportSystem.new(services.config())
