texwrap_module(flatten OBJECT USES mesh LINKS $<BUILD_INTERFACE:Eigen3::Eigen>)
