-- Every model's stored vectors. A filter on release_id and model_id leaves one partition, with its indexes.
create or replace view _embedding as
select * from termvec_embedding
union all
select * from snomed2vec_embedding
union all
select * from node2vec_embedding;
